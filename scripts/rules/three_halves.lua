-- A move may leave more tokens than it found. Play still ends, since each new heap is smaller.
return {
  about = "take 1, or replace an even heap by three of half its size", tokens = 6,

  ---@param heap integer
  ---@return (integer|integer[])[]
  moves = function(heap)
    if heap % 2 == 1 then return {1} end
    return {1, {heap / 2, heap / 2, heap / 2}}
  end,
}
