-- Plays perfectly under any rules, by asking the solver.

---@param g Game
---@return Move?
return function(g)
  return g:best()
end
