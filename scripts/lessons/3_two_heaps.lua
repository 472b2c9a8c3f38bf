-- Nim with two heaps
local lesson = nim.lesson()

---@param ... integer the heaps
---@return Game
local function game(...) return nim.new{rules = "nim", heaps = {...}} end

lesson:say [[
The game called Nim has several heaps. You choose one heap, and take as many tokens
from it as you like. Whoever takes the last token of all wins.

The heaps have letters: b2 takes 2 tokens from heap B.]]
lesson:ask_move(game(0, 5), "You may take as many as you like from heap B.")
lesson:ask_outcome(game(1, 1), "You must empty one heap. What happens to the other?")
lesson:ask_move(game(1, 4), "You have just seen a lost position. Can you leave it for the other player?")
lesson:ask_outcome(game(2, 2), "If you empty a heap, they empty the other. And if you take just 1?")
lesson:ask_outcome(game(3, 2), "Can you leave the position of the last question?")

lesson:say [[
Any two equal heaps are lost for the player to move. Whatever you do in one heap,
the other player copies in the other. So they always have a move, and the last
token is theirs.]]
lesson:ask_move(game(9, 6), "Leave two equal heaps.")
lesson:say "Now be the one who copies."
lesson:play(game(5, 7))

lesson:say "The same idea can decide a game with more heaps."
lesson:ask_move(game(4, 3, 4), "Two of the heaps are equal already. What is in the way?")

return {"play nim 8 13", "play human nim 6 9"}
