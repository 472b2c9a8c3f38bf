-- Fraenkel's Wythoff game for n heaps, as in n_wythoff:4.
local params = require "params"

local n = params.whole("n", params.at_most(1, ...), 3, 2, 8)
local heaps = {}
for i = 1, n do heaps[i] = n > 4 and i or 3 * i - 1 end
local bxor = bit.bxor

return {
  name = "n_wythoff:" .. n, about = "take from one heap, or from several amounts whose nim-sum is 0",
  heaps = heaps, moves = "any",

  ---@param ... integer the amount from each heap
  ---@return boolean
  vectors = function(...) return bxor(...) == 0 end,
}
