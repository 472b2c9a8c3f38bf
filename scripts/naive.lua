-- Takes the last 2 or 3 tokens if it can, and otherwise 1.

---@param g Game
---@return integer|Move
return function(g)
  local count = (g.tokens == 2 or g.tokens == 3) and g.tokens or 1
  if g:legal(count) then return count end
  return g:moves(1)[1] -- under other rules, the first legal move
end
