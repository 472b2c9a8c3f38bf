-- Chomp. The heaps are the rows of a chocolate bar, and the first square of the
-- first row is poisoned. Nobody may eat it, so whoever is left with it has lost.
return {
  about = "cut a row short, and every later row to match; the first token must stay", heaps = {5, 5, 5},

  ---@param g View
  ---@return Move[]
  options = function(g)
    local list = {}
    for row, length in ipairs(g.heaps) do
      for left = length - 1, row == 1 and 1 or 0, -1 do
        local to = g.heaps
        for later = row, #to do to[later] = math.min(to[later], left) end
        list[#list + 1] = {to = to}
      end
    end
    return list
  end,
}
