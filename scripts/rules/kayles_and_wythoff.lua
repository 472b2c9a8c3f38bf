-- A sum: two games side by side, and a move is a move in one of them.
return {
  about = "move in a game of Kayles or in one of Wythoff's game",
  sum = {{rules = "kayles", tokens = 10}, {rules = "wythoff", heaps = {3, 5}}},
}
