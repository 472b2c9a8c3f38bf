-- Ho's R-Wythoff: fewer moves than Wythoff's game, and the same P-positions.
return {
  about = "take any number from the larger heap, or the same number from both",
  heaps = {10, 14}, moves = "any", from = "largest", rays = {{1, 1}},
  board = require "queen_board",
  formula = require "wythoff_formula"(1),
}
