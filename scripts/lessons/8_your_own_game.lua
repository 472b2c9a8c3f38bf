-- Invent a game of your own
local lesson = nim.lesson()

---Leaves out of an error this lesson's own line, and the builtin that it called.
---@param message any
---@return string
local function plainly(message)
  local worded = tostring(message):gsub("^[^\n]-%.lua:%d+: [%w_.:]+: ", ""):gsub("your rules:1: ", "")
  return worded
end

---Runs what the learner typed, with globals of its own.
---@param source string
---@return Rules? rules, string? problem
local function load_rules(source)
  local chunk, problem = loadstring(source, "=your rules")
  if not chunk then return nil, "Lua cannot read that:\n  " .. plainly(problem) end
  local ran, keys = pcall(setfenv(chunk, setmetatable({}, {__index = _G})))
  if not ran then return nil, "That fails:\n  " .. plainly(keys) end
  if type(keys) ~= "table" then return nil, "Rules start with return { and end with }." end
  local accepted, rules = pcall(nim.rules, keys)
  if not accepted then return nil, "Those are not rules yet:\n  " .. plainly(rules) end
  return rules
end

lesson:say [[
Rules are written in Lua too, as a table: names and their values between braces,
with commas to keep them apart. This is the game of lesson 1:

  return {tokens = 12, moves = {1, 2, 3}}

moves lists the amounts that a player may take. From that much, nimlab works out
who wins every position.]]
lesson:ask{
  question = "Fill the gap, so that the lost heaps are 0, 5, 10, 15 and so on, and no others:\n\n  return {moves = {____}}",
  answer = "1, 2, 3, 4", hint = "With 1, 2, 3 you could make every round up to 4. Now you want to make it up to 5.",
  check = function(typed)
    local amounts = typed:match("^{(.*)}$") or typed
    local rules, problem = load_rules("return {moves = {" .. amounts .. "}}")
    if not rules then return false, problem .. "\nType the amounts with commas between them, as in 1, 2, 3." end
    for heap = 1, 60 do
      local lost = rules:outcome(heap) == "loss"
      if lost and heap % 5 ~= 0 then
        return false, ("With those moves %d is lost too: no move from there leaves a multiple of 5."):format(heap)
      elseif not lost and heap % 5 == 0 then
        return false, ("With those moves %d is won, by taking %d."):format(heap, nim.new{rules = rules, tokens = heap}:best().count)
      end
    end
    return true, "Whatever they take, you can make the round up to 5."
  end,
}

lesson:say [[
Now invent a game with one heap. Choose any amounts, and add misere = true if the
last move should lose. The moves may also depend on the size n of the heap:

  return {tokens = 15, moves = {2, 5}, misere = true}
  return {moves = function(n) return {1, math.ceil(n / 2)} end}]]
local rules
local source = lesson:ask{
  question = "Write your rules, on one line.",
  answer = "return {tokens = 15, moves = {1, 4, 5}}", hint = "Copy the first of those two lines, and change its numbers.",
  check = function(typed)
    local problem
    rules, problem = load_rules(typed:match("^{") and "return " .. typed or typed)
    if not rules then return false, problem .. "\nCheck the braces and the commas against the first example." end
    if #rules.heaps > 1 or rules.heaps[1] > 100 then return false, "For this lesson, keep to one heap of at most 100 tokens." end
    local solved, failure = pcall(rules.p_positions, rules, math.max(8, rules.heaps[1]))
    if not solved then return false, "Those rules fail:\n  " .. plainly(failure) end
    if nim.new(rules).over then return false, "That game is over before it starts. Give it more tokens, or smaller moves." end
    return true, "That is a game, and the solver has solved it. Can you?"
  end,
}
if source:match("^{") then source = "return " .. source end
lesson:ask_losses(rules, 8, "Work upwards from 0, as in lesson 2. A heap is won if some move leaves a lost one.")

local start = nim.new(rules)
local seat = start:outcome() == "loss" and 2 or 1
lesson:say("Now play it. The better seat is to move " .. (seat == 1 and "first" or "second") .. ", and it is yours.")
lesson:play(start, "smart_ai", seat)

lesson:say [[
That was the last lesson. Rules can also split heaps, count points, or give each
player different moves: list shows many games, and help NAME how each is written.]]
local name = lesson:offer_script("my_game", source .. "\n")
if not name then return {"new rules my_game", "list"} end
return {"play " .. name, "positions " .. name .. " 50", "period " .. name, "list"}
