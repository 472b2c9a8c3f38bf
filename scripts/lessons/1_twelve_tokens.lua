-- The game of twelve tokens
local lesson = nim.lesson()

lesson:say [[
Two players share a heap of tokens. In turn, each takes 1, 2 or 3 of them, and
whoever takes the last token wins. Nothing is hidden and there are no dice.

Try it against the computer. You move first: type how many tokens you take.]]
lesson:play(nim.new(12))

lesson:say [[
Nobody could have won that game from your seat, and in five minutes you will know
why. The trick is to start at the end, where the heap is small.]]
lesson:ask_move(nim.new(3), "You may take 1, 2 or 3, and the last token wins.")
lesson:ask_outcome(nim.new(4), "Try each of your three moves. What can the other player do then?")

lesson:say "So 4 tokens are a trap for whoever has to move. Set that trap for the other player."
lesson:ask_move(nim.new(6), "How many must you take to leave 4?")
lesson:ask_outcome(nim.new(7), "Can you leave 4?")
lesson:ask_outcome(nim.new(8), "You can leave 7, 6 or 5. Can the other player leave you 4 from each of those?")

lesson:ask{
  question = "There are 12 tokens, and the other player takes 3. How many do you take?",
  answer = 1,
  hint = "There are 9 left. Which heaps have you found to be traps?",
  check = function(count)
    local g = nim.new(9)
    local legal, why_not = g:legal(count)
    if not legal then return false, "In this game " .. why_not .. "." end
    local left = g:after(count)
    if left:outcome() == "loss" then return true, "That leaves 8. Whatever they take, you make the round up to 4." end
    return false, ("That leaves %d, and they take %d to leave you the trap of 4."):format(left.tokens, left:best().count)
  end,
}

lesson:say "That is how the computer beat you: it left 8, then 4, then 0. Now it has to move first."
if lesson:play(nim.new(12), "smart_ai", 2) then lesson:say "You have just beaten a perfect player." end

return {"play 21", "play smart_ai:easy 30"}
