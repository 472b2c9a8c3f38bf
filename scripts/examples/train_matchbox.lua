-- Trains matchbox against the perfect opponent, and shows its win rate rising.
local learner, teacher = nim.opponent("matchbox"), nim.opponent("smart_ai")
local start, round = nim.new(21), 5 -- the first player can win from 21

print("games    won by matchbox")
for last = round, 8 * round, round do
  local won = 0
  for _ = 1, round do
    if nim.match(learner, teacher, start).winner == 1 then won = won + 1 end
  end
  print(("%2d-%-3d  %4d%%  %s"):format(last - round + 1, last, 100 * won / round, ("####"):rep(won)))
end
