-- Mock Turtles: turn up to three coins in a row of them, the rightmost from heads to tails.
-- A head in place n is a heap of n. Two equal heaps cancel out, just as a coin turned twice does.
return {
  about = "replace a heap by up to two smaller ones of different sizes", heaps = {2, 3, 4},

  ---@param heap integer
  ---@return integer[][]
  moves = function(heap)
    local list = {{}}
    for larger = 1, heap - 1 do
      for smaller = 0, larger - 1 do list[#list + 1] = {smaller, larger} end
    end
    return list
  end,
}
