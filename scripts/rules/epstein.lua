-- Epstein's Put-or-Take-a-Square. The heap has no bound, so some positions cannot be decided.
return {
  about = "take or add the largest square that is at most the heap", tokens = 29, loopy = true,

  ---@param g View
  ---@param emit Emit
  options = function(g, emit)
    if #g.heaps ~= 1 then error("Epstein's game has one heap, not " .. #g.heaps) end
    if g.tokens == 0 then return end
    local square = math.floor(math.sqrt(g.tokens)) ^ 2
    emit(g.tokens - square)
    emit(g.tokens + square)
  end,
}
