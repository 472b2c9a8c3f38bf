-- Euclid's game. It ends when a heap is empty.
return {
  about = "take a multiple of the smaller heap from the larger", heaps = {25, 7},

  ---@param g View
  ---@param emit Emit
  options = function(g, emit)
    local heaps = g.heaps
    if #heaps ~= 2 then error("Euclid's game has two heaps, not " .. #heaps) end
    local a, b = heaps[1], heaps[2]
    if a == 0 or b == 0 then return end
    for left = a - b, 0, -b do emit(left, b) end
    for left = b - a, 0, -a do emit(a, left) end
  end,
}
