-- The game with the most moves whose P-positions are (floor(n*alpha), floor(n*beta)), as in beatty:sqrt(3).
local params = require "params"

local alpha = tostring(params.at_most(1, ...) or "sqrt(2)")
if type((...)) == "number" and (...) % 1 ~= 0 then
  error("alpha must be text, such as \"sqrt(2)\": a Lua number is rational")
end
local b = beatty(alpha)

return {
  name = "beatty:" .. alpha, about = "any move that never joins two Beatty pairs of " .. alpha,
  heaps = {10, 14}, moves = "any",
  board = require "queen_board",

  ---@param x integer
  ---@param y integer
  ---@return boolean
  vectors = function(x, y) return b:admits(x, y) end,
}
