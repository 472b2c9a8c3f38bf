-- Fraenkel's (s,t)-Wythoff, as in st_wythoff:2,3.
local params = require "params"

local s, t = params.at_most(2, ...)
s, t = params.whole("s", s, 2), params.whole("t", t, 2)

return {
  name = ("st_wythoff:%d,%d"):format(s, t),
  about = ("take from one heap, or k from one and l from the other, k <= l < %dk + %d"):format(s, t),
  heaps = {10, 14}, moves = "any",
  board = require "queen_board",

  ---@param x integer
  ---@param y integer
  ---@return boolean
  vectors = function(x, y) return math.max(x, y) < s * math.min(x, y) + t end,
}
