-- Moves that come from Stern's sequence.
return {
  about = "from a heap of n take 1, fusc(n) or fusc(n + 1)", tokens = 21,

  ---@param heap integer
  ---@return integer[]
  moves = function(heap) return {1, fusc(heap), fusc(heap + 1)} end,
}
