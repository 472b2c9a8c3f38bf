-- Poker Nim. Putting tokens back only delays the end: the other player takes them again.
return {
  about = "take any number from one heap, or put back some that you took",
  heaps = {1, 2}, moves = "any", loopy = true,

  ---@param g View
  ---@param emit Emit
  options = function(g, emit)
    for heap = 1, #g.heaps do
      local to = g.heaps
      for _ = 1, g.taken[g.turn] do
        to[heap] = to[heap] + 1
        emit(to)
      end
    end
  end,
}
