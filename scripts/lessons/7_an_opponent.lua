-- Write an opponent that cannot be beaten
local lesson = nim.lesson()

local TOKENS = "Remember that g is the whole game, and g.tokens is its number of tokens."
local SHAPE = "A script starts with return function(g), and its last word is end."

---Rewords an error for someone who has no file and has typed no flags.
---@param message string
---@return string
local function plainly(message)
  local worded = message:gsub("line:(%d+):", "line %1:"):gsub(" %(%-%-no%-solver%)", ", so it must work out its own move")
  return (worded:gsub("; raise it with %-%-move%-time", ". Does a loop in it never end?"))
end

---Runs what the learner typed, with globals of its own.
---@param source string
---@return function? opponent, string? problem
local function load_opponent(source)
  local chunk, problem = loadstring(source, "=line")
  if not chunk then return nil, "Lua cannot read that:\n  " .. plainly(tostring(problem)) end
  local ran, result = pcall(setfenv(chunk, setmetatable({}, {__index = _G})))
  if ran and type(result) == "function" then return result end
  return nil, SHAPE
end

lesson:say [[
An opponent is a few lines in the language Lua. This one always takes 1 token:

  return function(g)
    return 1
  end

It is a function, which nimlab calls whenever it is the opponent's turn. g is the
game, and g.tokens is the number of tokens left. return gives the move.

You will teach it the game of lesson 1: take 1, 2 or 3, and leave a multiple of 4.
Lua has + - * and /, and it writes the remainder of a division with %:

  7 % 4 is 3, since 4 goes into 7 once and 3 is left over]]
lesson:ask{
  question = "What is 14 % 4?", answer = 2, hint = "4 goes into 14 three times, which makes 12. How many are left over?",
  why = "And from 14 tokens, taking 2 leaves a multiple of 4.",
}

local formula = lesson:ask{
  question = "Fill the gap, so that this leaves a multiple of 4 whenever it can:\n\n  return function(g)\n    return ____\n  end",
  answer = "g.tokens % 4", hint = "Take what is left over when g.tokens is divided by 4.",
  check = function(typed)
    local opponent, problem = load_opponent("return function(g) return " .. typed:gsub("^return ", "") .. " end")
    if not opponent then return false, problem end
    for tokens = 1, 40 do
      local best = nim.new(tokens):winning_moves()[1]
      local ran, move = pcall(opponent, nim.new(tokens))
      if not ran then return false, "That fails:\n  " .. plainly(tostring(move)) .. "\n" .. TOKENS end
      if move == nil then return false, "That gives nil, which is Lua's word for nothing. " .. TOKENS end
      if best and move ~= best.count then
        return false, ("When g.tokens is %d, that gives %s, but the winning move is %d."):format(tokens, tostring(move), best.count)
      end
    end
    return true, "That finds every winning move."
  end,
}

lesson:say [[
One thing is missing. With 8 tokens the remainder is 0, and taking 0 is against the
rules. The position is lost, but the opponent must still move. Lua chooses with if,
and tests with == whether two things are equal:

  if g.tokens == 2 then
    return 2
  end]]
local opponent
local source = lesson:ask{
  question = "Write the whole opponent, from return function(g) to its end. It should take 1 when the remainder is 0, " ..
    "and otherwise " .. formula:gsub("^return ", "") .. ".",
  lines = true,
  answer = "return function(g)\n  if g.tokens % 4 == 0 then\n    return 1\n  end\n  return g.tokens % 4\nend",
  hint = "It has this shape:\n  return function(g)\n    if ____ == 0 then\n      return 1\n    end\n    return ____\n  end",
  check = function(typed)
    local problem
    if typed:match("^function%s*%(") then return false, SHAPE end
    opponent, problem = load_opponent(typed)
    if not opponent then return false, problem end
    local _, g, move, forfeit = nim.verify(opponent, nim.new(40), {solver = false})
    if not g then return true, "It was tried with every heap up to 40, and it never threw a win away." end
    if not move then return false, ("When g.tokens is %d, it gives up the game:\n  %s"):format(g.tokens, plainly(forfeit or "")) end
    return false, ("When g.tokens is %d, it takes %d, but the winning move is %d."):format(g.tokens, move.count, g:best().count)
  end,
}

local done = nim.match(opponent, "smart_ai", nim.new(21))
lesson:say(("From 21 tokens your opponent moves first against the computer's best player, and %s after %d moves."):format(
  done.winner == 1 and "wins" or "loses", #done.history))

local name = lesson:offer_script("mine", source .. "\n")
if not name then return {"new opponent mine"} end
return {"play " .. name, "verify " .. name .. " 1000", "watch " .. name .. " random 21", "verify " .. name .. " misere"}
