-- Ho's E-Wythoff: more moves than Wythoff's game, and the same P-positions.
-- If the heaps are equal, either counts as the smaller.
return {
  about = "take from one heap, or from both with no more from the larger than from the smaller",
  heaps = {10, 14}, moves = "any",
  board = require "queen_board",

  ---@return boolean
  vectors = function(_, _) return true end,

  ---@param g View
  ---@param move Move
  ---@return boolean
  allow = function(g, move)
    if move.heap then return true end
    local heaps = g.heaps
    local x, y = heaps[1] - move.to[1], heaps[2] - move.to[2]
    return x >= y and heaps[1] <= heaps[2] or y >= x and heaps[2] <= heaps[1]
  end,

  formula = require "wythoff_formula"(1),
}
