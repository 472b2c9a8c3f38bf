-- Euclid's game. It ends when a heap is empty.
return {
  about = "take a multiple of the smaller heap from the larger", heaps = {25, 7},

  ---@param g View
  ---@return Move[]
  options = function(g)
    local heaps, list = g.heaps, {}
    if #heaps ~= 2 then error("Euclid's game has two heaps, not " .. #heaps) end
    for i, heap in ipairs(heaps) do
      local other = heaps[3 - i]
      if other == 0 then return {} end
      for count = other, heap, other do list[#list + 1] = {heap = i, count = count} end
    end
    return list
  end,
}
