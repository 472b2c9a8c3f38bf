-- Nim with one pass, which the two players share.
return {
  about = "Nim, but one pass may be made in the game while tokens are left",
  heaps = {3, 4, 5}, moves = "any", state = "unused", symmetric = true,

  ---@param g View
  ---@return Move[]
  options = function(g)
    if g.state == "unused" and g.tokens > 0 then return {{to = g.heaps, state = "used"}} end
    return {}
  end,
}
