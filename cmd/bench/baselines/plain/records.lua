-- Small records and lists, made, sorted and walked.
local total = 0
for round = 1, 300 do
  local moves = {}
  for i = 1, 500 do table.insert(moves, {count = (i * 7919 + round) % 1009, heaps = {i, round}}) end
  table.sort(moves, function(a, b) return a.count < b.count end)
  for rank, move in ipairs(moves) do total = total + rank * move.count + #move.heaps end
end
print(total)
