-- Rules: a table that says what a game starts with, which moves it has, and who wins.
--
--   play NAME          play it against the perfect opponent
--   solve NAME         who wins, and why
--   values NAME 30     the Grundy values of heaps up to 30

---@type RulesTable
return {
  about = "take 1, 3 or 4 tokens",

  tokens = 20,       -- or several heaps: heaps = {3, 4, 5}
  moves = {1, 3, 4}, -- or "any", or function(heap) returning a list
  misere = false,    -- if true, the player with no move wins

  -- Add moves of any kind: emit offers the heaps that one leaves. This lets a player halve an even heap:
  -- options = function(g, emit) if g.tokens > 0 and g.tokens % 2 == 0 then emit(g.tokens / 2) end end,

  -- Keep only some moves. This forbids taking what the other player just took:
  -- allow = function(g, move) return not g.last or move.count ~= g.last.count end,

  -- End the game your own way, by returning 1, 2 or "draw":
  -- judge = function(g) if g.tokens == 7 then return "draw", "seven are left" end end,
}
