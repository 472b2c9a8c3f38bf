-- (s,t)-Wythoff where each heap gives only odd (o) or only even (e) amounts, as in parity_wythoff:2,3,oe.
local params = require "params"

local s, t, kind = params.at_most(3, ...)
s, t, kind = params.whole("s", s, 1), params.whole("t", t, 2), params.word("kind", kind, {"oe", "eo", "oo", "ee"})
local first, second = kind:sub(1, 1) == "o" and 1 or 0, kind:sub(2) == "o" and 1 or 0
local parity = {[0] = "even", "odd"}

return {
  name = ("parity_wythoff:%d,%d,%s"):format(s, t, kind),
  about = ("(%d,%d)-Wythoff with only %s amounts from A and %s ones from B"):format(s, t, parity[first], parity[second]),
  heaps = {9, 14},
  board = require "queen_board",

  ---@param x integer
  ---@param y integer
  ---@return boolean
  vectors = function(x, y)
    if x > 0 and x % 2 ~= first or y > 0 and y % 2 ~= second then return false end
    return x == 0 or y == 0 or math.max(x, y) < s * math.min(x, y) + t
  end,
}
