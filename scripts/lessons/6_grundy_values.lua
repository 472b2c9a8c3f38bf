-- Grundy values, which turn other games into Nim
local lesson = nim.lesson()
local rules = nim.rules{moves = {1, 3, 4}}

---@param heap integer
local function ask_value(heap)
  local options, reached = {}, {}
  for i, child in ipairs(nim.new{rules = rules, tokens = heap}:children()) do
    options[i] = ("%d (value %d)"):format(child.tokens, child:grundy())
    reached[child:grundy()] = child.tokens
  end
  local value, moves = rules:grundy(heap), "You can leave " .. table.concat(options, " or ") .. ". "
  lesson:ask{
    question = ("What is the Grundy value of a heap of %d?"):format(heap), answer = value,
    hint = moves .. "Which is the first value that is missing?",
    check = function(guess)
      if guess == value then return true, moves .. ("The first value that is missing is %d."):format(value) end
      if reached[guess] then return false, moves .. ("So %d is not missing."):format(guess) end
      return false, moves .. "Count up from 0, and stop at the first value that is missing."
    end,
  }
end

lesson:say [[
Go back to normal play, and to taking 1, 3 or 4, but now from any one of several
heaps. It is not enough to know which single heaps are lost. Each needs a number.

The number comes from the mex of a list: the first of 0, 1, 2, ... that is missing
from it. The mex of 0, 1, 3 is 2.]]
lesson:ask{question = "What is the mex of 1, 2, 4?", answer = 0, hint = "Start counting at 0.", why = "0 is missing."}

lesson:say [[
The Grundy value of a heap is the mex of the values of the heaps that it can become:

  heap   can become   their values   its value
   0     nothing                         0
   1     0            0                  1
   2     1            1                  0
   3     2, 0         0, 0               1]]
ask_value(4)
ask_value(5)
ask_value(6)

local values = {}
for heap = 0, 8 do values[heap + 1] = rules:grundy(heap) end
lesson:say([[
A heap of value 3 can become a heap of value 2, 1 or 0, just as a Nim heap of 3 can.
So it plays like that Nim heap, and a position is lost just if the nim-sum of its
heaps' values is 0. That is the Sprague-Grundy theorem.

  heap    0  1  2  3  4  5  6  7  8
  value   ]] .. table.concat(values, "  "))
lesson:ask_outcome(nim.new{rules = rules, heaps = {4, 6}}, "Look up both values. What is their nim-sum?")
lesson:ask_move(nim.new{rules = rules, heaps = {5, 8}}, "The values are 3 and 1. Take 1, 3 or 4, so that they become equal.")
lesson:ask_move(nim.new{rules = rules, heaps = {3, 4, 7}}, "The values are 1, 2 and 0. Make their nim-sum 0.")

return {"play 5 6 8 --moves 1,3,4", "values kayles 20", "solve kayles 10 + nim 3 4"}
