-- Leaves a multiple of four, which wins the 12-token game when it can be won.

---@param g Game
---@return integer|Move
return function(g)
  local extra = g.tokens % 4
  if extra > 0 and g:legal(extra) then return extra end
  return g:moves(1)[1] -- it is lost, or these are other rules
end
