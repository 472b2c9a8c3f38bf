-- Makes a legal move at random.

local MOST_LISTED = 2000

---@param g Game
---@return Move?
return function(g)
  local moves = g:moves(MOST_LISTED)
  if #moves == MOST_LISTED then return g:random_move() end -- a huge heap has too many to list
  return moves[math.random(#moves)]
end
