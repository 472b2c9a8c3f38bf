-- Wythoff's game.
return {
  about = "take any number from one heap, or the same number from both",
  heaps = {10, 14}, moves = "any", rays = {{1, 1}},
  board = require "queen_board",
  formula = require "wythoff_formula"(1),
}
