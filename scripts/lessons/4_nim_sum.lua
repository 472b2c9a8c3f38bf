-- The nim-sum, which wins any game of Nim
local lesson = nim.lesson()

---@param ... integer the heaps
---@return Game
local function game(...) return nim.new{rules = "nim", heaps = {...}} end

---Splits a heap into bundles, as in "4 + 1".
---@param heap integer
---@return string
local function bundles(heap)
  local sizes = {}
  for _, size in ipairs{8, 4, 2, 1} do
    if bit.band(heap, size) > 0 then sizes[#sizes + 1] = size end
  end
  return table.concat(sizes, " + ")
end

---@param heaps integer[] each from 1 to 15
local function ask_nim_sum(heaps)
  local sum, rows = bit.bxor(unpack(heaps)), {}
  for i, heap in ipairs(heaps) do rows[i] = ("  %2d = %s"):format(heap, bundles(heap)) end
  local working = "In bundles, the heaps are:\n" .. table.concat(rows, "\n") .. "\nCross out equal bundles two by two, and add up the rest."
  lesson:ask{
    question = "What is the nim-sum of the heaps " .. table.concat(heaps, ", ") .. "?", answer = sum, hint = working,
    why = sum == 0 and "Every bundle has a partner." or "Without a partner: " .. bundles(sum) .. ".",
  }
end

lesson:say [[
With three heaps you cannot just copy, but you can still pair things off. Split each
heap into bundles of 8, 4, 2 and 1, with no size twice in a heap. (That is writing
it in binary.) Cross out equal bundles two by two. What is left is the nim-sum:

  heap of 3 =     2 + 1
  heap of 4 = 4
  heap of 5 = 4     + 1
              ---------
  nim-sum   =     2        the 4s and the 1s have partners]]
ask_nim_sum{5, 6}
ask_nim_sum{1, 2, 3}

lesson:say [[
A position of Nim is lost just if its nim-sum is 0. From 0, any move leaves some
bundle without its partner. From any other nim-sum, some move pairs them all again.
And the end of the game, with no tokens, has the nim-sum 0.]]
lesson:ask_outcome(game(1, 4, 6), "6 is 4 + 2. Does every bundle have a partner?")
lesson:ask_outcome(game(2, 5, 7), "5 is 4 + 1, and 7 is 4 + 2 + 1. Does every bundle have a partner?")

lesson:say [[
To find the winning move, look for the largest bundle with no partner, and choose a
heap that has it. Cut that heap down to the nim-sum of the other heaps.]]
lesson:ask_move(game(3, 4, 5), "The 2 has no partner, and it is in heap A. The nim-sum of 4 and 5 is 1.")
lesson:ask_move(game(1, 2, 7), "The 4 has no partner, and it is in heap C. What is the nim-sum of 1 and 2?")
lesson:say "Now win a whole game. If you type why, it works out the nim-sum for you."
lesson:play(game(2, 3, 6))

return {"play smart_ai:medium nim 3 5 7", "solve nim 10 20 25", "help nim-sum"}
