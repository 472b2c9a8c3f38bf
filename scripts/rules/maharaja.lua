-- Maharaja Nim: the queen of Wythoff's game, which may also make the knight's moves that lower both heaps.
return {
  about = "Wythoff's game, or take 1 from one heap and 2 from the other",
  heaps = {10, 14}, moves = "any", rays = {{1, 1}}, vectors = {{1, 2}, {2, 1}},
  board = require "queen_board",
}
