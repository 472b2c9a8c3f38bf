-- Winning and losing positions
local lesson = nim.lesson()

lesson:say [[
A position is how the game stands. In lesson 1, the heaps of 4, 8 and 12 were lost
for the player to move. Two rules find the lost positions of any such game:

  A position is WON  if some move leaves the other player a lost one.
  A position is LOST if no move does.

Start at 0, which is lost, since the other player has just taken the last token.
Then work upwards. Try it on a new game, in which you may take only 1 or 2.]]
local one_or_two = nim.rules{moves = {1, 2}}
lesson:ask_outcome(nim.new{rules = one_or_two, tokens = 4}, "You can leave 3 or 2. Is either of those lost for the other player?")
lesson:ask_losses(one_or_two, 10, "0 is lost, so 1 and 2 are won. 3 is lost, so which two are won next?")

lesson:say [[
The pattern is not always so plain. Now you may take 1, 3 or 4, but not 2. Pencil
and paper will help. Here is the start:

  heap 0   lost
  heap 1   won:  take 1, which leaves 0
  heap 2   lost: the only move leaves 1, which is won
  heap 3   won:  take 3, which leaves 0]]
local gapped = nim.rules{moves = {1, 3, 4}}
lesson:ask_losses(gapped, 10, "Each lost heap makes the heaps that are 1, 3 and 4 larger won. The next heap left over is lost.")

lesson:say "To win, always leave the other player a lost position. You may still take 1, 3 or 4."
lesson:ask_move(nim.new{rules = gapped, tokens = 11}, "The lost heaps are 0, 2, 7 and 9. Which of them can you reach?")
lesson:say "Now win a whole game. If you are stuck in it, type why."
lesson:play(nim.new{rules = gapped, tokens = 13})

lesson:say "Books call a lost position a P-position, since the Previous player wins it. The Next player wins an N-position."

return {"positions 30 --moves 1,3,4", "play squares", "help P-position"}
