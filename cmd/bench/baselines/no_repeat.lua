return {
  about = "take 1, 2 or 3, but not what the other player just took",
  tokens = 21, moves = {1, 2, 3},
  allow = function(g, move) return not g.last or move.count ~= g.last.count end,
}
