local expect = require "expect"
local script = expect.script

-- Any bundled opponent moves legally under any bundled rules, and smart_ai keeps every outcome.
local rules = [[a_wythoff beatty bridge bridge:odd chomp dawson e_wythoff euclid even_wins fibonacci grundy kayles lasker
  marienbad misere moore n_wythoff nim nim_pass parity_wythoff r_wythoff squares st_wythoff stern subtraction wythoff]]
for name in rules:gmatch("%S+") do
  for _, misere in ipairs{false, true} do
    local heaps = nim.rules(name).heaps
    for i, heap in ipairs(heaps) do
      heaps[i] = math.min(heap, #heaps == 1 and 9 or name == "lasker" and i or name == "chomp" and 5 - i or 2 + i)
    end
    local g = nim.new{rules = name, misere = misere, heaps = heaps}
    for _, opponent in ipairs{"naive", "four", "random", "nim_sum", "matchbox", "minimax"} do
      local done = nim.match(opponent, "smart_ai", g)
      assert(done.over and not done.reason:find("forfeits"), done.reason)
      assert(g:outcome() ~= "loss" or done.winner == 2, name)
    end
    assert(nim.verify(nim.opponent("minimax"), g), name)
    assert(nim.verify("smart_ai", g), name)
  end
end
local huge = nim.new{rules = "fibonacci", tokens = 1e15}:take(1) -- two legal moves among 10^15
expect.equal(#huge:moves(50), 2)
assert(nim.verify("nim_sum", nim.new{heaps = {3, 4, 5}}) and nim.verify("four"))

local g, moves = nim.new(), {3, 2, 1, 3}
expect.equal(nim.match(function() return table.remove(moves, 1) end, "naive", g).winner, 1)
expect.equal({#moves, g.tokens}, {0, 12})

local ok, failed, move = nim.verify("naive")
expect.equal({ok, failed.tokens, move.count}, {false, 6, 1})
expect.equal(select(2, nim.verify(function(copy) return copy.tokens == 7 and 9 or copy:best() end)).tokens, 7)

-- Each way to write an opponent.
local log = {}
local function note(copy, seat) log[#log + 1] = copy.tokens .. ":" .. seat end
nim.match("four", {choose = function() return 1, 1 end, start = note, finish = note}, nim.new{tokens = 5, turn = 2})
expect.equal(log, {"5:1", "0:1"})
for _, text in ipairs{
  "function choose(g) return g:best() end", "local M = {} function M:choose(g) return g:best() end return M",
  "\239\187\191return function(g)\r\n  return g:take(g:best()).last\r\nend\r\n",
} do
  expect.equal(nim.match("naive", script("mine", text)).reason, "took the last token")
end

for _ = 1, 100 do -- of two faults, it always names the same
  expect.error(function() nim.opponent{choose = print, start = 1, finish = 2} end, "start: got 1")
end

-- Each way to forfeit names the file, the line and the position.
for text, want in pairs{
  ["\nerror('oops')"] = "bad.lua:2: oops", ["return 4"] = "bad.lua:1: illegal move: you can take 1, 2 or 3 tokens, not 4",
  ["return"] = "got nil", ["return '1'"] = 'got "1"', ["os.exit(1)"] = "sandbox", ["require 'nobody'"] = "not found",
  ["nim.opponent('mine')"] = "no script", ["nim.play()"] = "cannot use this", ["g.rules:plot(3, 'x.png')"] = "cannot use this",
} do
  local done = nim.match(script("bad", "return function(g) " .. text .. " end"), "naive")
  expect.equal(done.winner, 2)
  assert(done.reason:find("bad forfeits at 12 tokens", 1, true) and done.reason:find(want, 1, true), done.reason)
end

-- The rules' error blames no player, in this process or in a worker.
g = nim.new{judge = function(v) if v.tokens == 5 then error("five") end end}
expect.error(function() nim.match("smart_ai", "naive", g) end, "the rules' judge failed", "five")
expect.error(function() nim.tournament{players = {"minimax", "naive"}, rules = g.rules} end, "the rules' judge failed")
expect.error(function() nim.match("naive", "naive", nim.new{options = function(v) return {{to = v.heaps}} end}) end, "cycle")

-- A sandbox has its own globals and library.
nim.match(script("meddler", "leak, string.rep, nim.new = 1 return function() return 1 end"), "naive")
expect.equal({rawget(_G, "leak"), ("a"):rep(2)}, {nil, "aa"})

-- Every way to the solver is closed, but not to the bundled opponents.
for _, body in ipairs{
  "return g:best()", "g:outcome()", "g:grundy()", "g:winning_moves()", "g.rules:values(3)", "nim.new():best()",
  "nim.rules('nim'):p_positions(3)", "g.rules:period(99)", "g.rules:check(function() return true end, 3)",
  "coroutine.wrap(function() g:best() end)()", "error(nim.match('smart_ai', 'naive', g).reason)",
} do
  local text = "return function(g) do " .. body .. " end return 1 end"
  for _, opponent in ipairs{script("cheat", text), loadstring(text)()} do
    assert(select(4, nim.verify(opponent, nil, {solver = false})):find("--no-solver", 1, true), body)
  end
end
assert(nim.verify("smart_ai", nil, {solver = false}))

-- Rules from the prompt reach the workers, hooks and all, and a seed fixes everything.
local options = {
  players = {"minimax", "random", "smart_ai"}, games = 3, seed = 5, heaps = {3, 4},
  rules = {heaps = {1, 1}, vectors = function(x, y) return x + y < 3 end, allow = function(v, m)
    return not v.last or v.last.heap ~= m.heap
  end},
}
local result = nim.tournament(options)
expect.equal(nim.tournament(options), result)
expect.equal({result.format, result.seed, #result.games, result.standings[3].name}, {1, 5, 18, "random"})
expect.equal({result.standings[1].accuracy, result.standings[2].accuracy, result.standings[3].forfeits}, {1, 1, 0})
expect.error(function() nim.tournament{players = {"naive"}} end, "at least two")

-- A worker remembers the solver's answers. Whichever field the rules read, they are those of a plain search.
local asker = script("asker", [[
local memo = {}
local function wins(g)
  if memo[g:key()] == nil then
    local won = false
    for _, move in ipairs(g:moves()) do won = won or not wins(g:after(move)) end
    memo[g:key()] = won
  end
  return memo[g:key()]
end
return function(g)
  local count = 0
  for _, move in ipairs(g:moves()) do count = count + (wins(g:after(move)) and 0 or 1) end
  assert(g:outcome() == (count > 0 and "win" or "loss") and #g:winning_moves() == count)
  assert(count == 0 or not wins(g:after(g:best())))
  return g:moves()[math.random(#g:moves())]
end]])
for name, field in pairs{
  turn = function(v) return v.turn end, last = function(v) return v.last and v.last.count or 0 end,
  taken = function(v) return v.taken[1] end, state = function(v) return v.state end,
} do
  local banned = {}
  for i = 0, 200 do banned[i] = math.random(3) end
  local drawn = nim.rules{tokens = 14, state = 0, options = function(v)
    local list = {}
    for count = 1, math.min(3, v.tokens) do
      local option = {heap = 1, count = count, state = name == "state" and (2 * v.state + count) % 5 or nil}
      if count ~= banned[10 * field(v) + v.tokens] then list[#list + 1] = option end
    end
    return list
  end}
  for _, row in ipairs(nim.tournament{players = {asker, "random"}, rules = drawn, games = 30, fixed = true}.standings) do
    expect.equal({row.forfeits, row.example}, {0})
  end
end

-- From 6, naive takes 1 and so drops one win of one. four keeps all four of its wins: at 5 and 3, and at 6 and 3.
result = nim.tournament{players = {"naive", "four"}, tokens = 6, games = 1}
local function tally(row)
  return {name = row.name, wins = row.wins, losses = row.losses, draws = row.draws, forfeits = row.forfeits, accuracy = row.accuracy}
end
assert(rawget(result.standings[1], "rank") == 1, "pairs and nim.save must see every key of a row")
expect.equal({tally(result.standings[1]), tally(result.standings[2])}, {
  {name = "four", wins = 2, losses = 0, draws = 0, forfeits = 0, accuracy = 1},
  {name = "naive", wins = 0, losses = 2, draws = 0, forfeits = 0, accuracy = 0},
})
-- A draw is half a point, with no accuracy. Every forfeit counts against it.
result = nim.tournament{players = {"naive", "four"}, games = 1, judge = function(v) return v.tokens < 9 and "draw" end}
expect.equal({result.games[1].winner, tally(result.standings[1])}, {"draw", {name = "four", wins = 0, losses = 0, draws = 2, forfeits = 0}})
result = nim.tournament{players = {function(v) return v.tokens == 5 and 1 or 9 end, "naive"}, tokens = 5, games = 1}
expect.equal({result.standings[2].name, result.standings[2].forfeits, result.standings[2].accuracy}, {"player 1", 2, 1 / 3})

local learner = nim.opponent("matchbox")
for _ = 1, 60 do nim.match(learner, "smart_ai", nim.new(21)) end
expect.equal(nim.match(learner, "smart_ai", nim.new(21)).winner, 1)
