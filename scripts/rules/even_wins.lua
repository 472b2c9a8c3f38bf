-- A game that a judge decides. It is meant for an odd start, so that just one player
-- ends with an even number. From an even start, the first player's number decides.
return {
  about = "whoever holds an even number of tokens at the end wins",
  tokens = 27, moves = {1, 2, 3, 4},

  ---@param g View
  ---@return 1|2|nil, string?
  judge = function(g)
    if g.tokens > 0 then return nil end
    local winner = g.taken[1] % 2 == 0 and 1 or 2
    return winner, g.taken[winner] % 2 == 0 and "holds an even number" or "the first player's number is odd"
  end,
}
