-- Makes a legal move at random.

---@param g Game
---@return Move
return function(g)
  local moves = g:moves(2000) -- a huge heap has too many to list
  return moves[math.random(#moves)]
end
