-- Plays normal and misère Nim perfectly, by the nim-sum and with no solver.

---@param g Game
---@return Move
return function(g)
  local heaps = g.heaps
  local sum, large = bit.bxor(unpack(heaps)), 0
  for _, heap in ipairs(heaps) do
    if heap > 1 then large = large + 1 end
  end
  for i, heap in ipairs(heaps) do
    local left = bit.bxor(heap, sum) -- this much in heap i makes the nim-sum 0
    -- Misère play differs once no other heap exceeds 1: leave an odd number of ones.
    local others_small = large == (heap > 1 and 1 or 0)
    if g.rules.misere and others_small then left = bit.bxor(left, 1) end
    local move = {heap = i, count = heap - left}
    if left < heap and g:legal(move) then return move end
  end
  return g:moves(1)[1] -- it is lost, or this is not Nim
end
