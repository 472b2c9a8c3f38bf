-- Misère play, where the last token loses
local lesson = nim.lesson()

lesson:say [[
In misère play (say "mee-ZAIR") the moves are the same, but whoever takes the last
token LOSES. Go back to one heap, from which you take 1, 2 or 3. A single token is
now lost for the player to move, who has to take it.]]
local one_heap = nim.rules{misere = true}
lesson:ask_move(nim.new{rules = one_heap, tokens = 4}, "Leave the other player the very last token.")
lesson:ask_losses(one_heap, 12, "1 is lost, so 2, 3 and 4 are won. Carry on from there.")

---@param ... integer the heaps
---@return Game
local function game(...) return nim.new{rules = "nim", heaps = {...}, misere = true} end

lesson:say "Now for misère Nim: take any number from one heap, and the last token loses."
lesson:ask_outcome(game(1, 1), "Nobody has a choice here. Who takes the second token?")
lesson:ask_outcome(game(2, 2), "If you empty a heap, they take 1 from the other. And if you take just 1?")

lesson:say [[
So (2, 2) is lost, just as in normal play. In fact the two games differ only at the
very end. Leave a nim-sum of 0 as usual, until your move would leave nothing but
single tokens. Then leave an ODD number of them.]]
lesson:ask_move(game(1, 1, 5), "Only heap C has more than one token. Leave an odd number of single tokens.")
lesson:ask_move(game(3, 5), "Two large heaps will be left, so play as in normal Nim.")
lesson:say "Now win a whole game, and watch for the moment to switch."
lesson:play(game(1, 3, 4))

return {"play marienbad --second", "play 21 --misere --second"}
