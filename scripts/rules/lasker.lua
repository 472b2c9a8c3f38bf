-- Lasker's Nim.
return {
  about = "take any number from one heap, or split a heap in two", heaps = {3, 5, 8},

  ---@param heap integer
  ---@return (integer|integer[])[]
  moves = function(heap)
    if heap > 2 ^ 26 then error("a heap of " .. heap .. " has more moves than the limit of 2^26 items in a list") end
    local list = {}
    for count = 1, heap do list[#list + 1] = count end
    for part = 1, math.floor(heap / 2) do list[#list + 1] = {part, heap - part} end
    return list
  end,
}
