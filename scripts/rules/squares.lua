-- Subtract a square.
return {
  about = "take a square number of tokens: 1, 4, 9, ...", tokens = 29,

  ---@param heap integer
  ---@return integer[]
  moves = function(heap)
    local list = {}
    for root = 1, math.sqrt(heap) do list[root] = root * root end
    return list
  end,
}
