-- a-Wythoff, as in a_wythoff:3. With a = 1 it is Wythoff's game.
local params = require "params"

local a = params.whole("a", params.at_most(1, ...), 2)

return {
  name = "a_wythoff:" .. a, about = "take from one heap, or from both amounts that differ by less than " .. a,
  heaps = {10, 14}, moves = "any",
  board = require "queen_board",

  ---@param x integer
  ---@param y integer
  ---@return boolean
  vectors = function(x, y) return math.abs(x - y) < a end,

  formula = require "wythoff_formula"(a),
}
