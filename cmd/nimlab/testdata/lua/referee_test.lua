local expect = require "expect"
local script = expect.script

-- Gives the reason for a forfeit, which must be the same in this process and in a worker.
local function forfeit(text)
  local here, apart = nim.match(script("bad", text), "naive").reason, select(4, nim.verify("bad"))
  assert(here:find("bad forfeits", 1, true) and apart, here)
  return here, apart
end

local function forfeits_with(text, ...)
  for _, reason in ipairs{forfeit(text)} do
    for _, part in ipairs{...} do assert(reason:find(part, 1, true), reason) end
  end
end

-- The clock.
expect.equal(nim.time_left(), math.huge)
script("timed", [[
assert(nim.time_left() == math.huge)
return function(g)
  local first = nim.time_left()
  assert(first > 0.5 and first <= 1, first)
  if g.tokens == 1 then while nim.time_left() > first - 0.01 do end end
  return nim.opponent(function(h) assert(nim.time_left() < first) return h:best() end):choose(g)
end]])
assert(nim.verify("timed"))

-- Asking an opponent.
local g = nim.new{heaps = {3, 4, 5}}
expect.equal(nim.opponent("nim_sum"):choose(g), {count = 2, heap = 1, to = {1, 4, 5}})
expect.equal(nim.opponent(function(h) return h:take(4, 2) end):choose(g).to, {3, 0, 5})
expect.equal(g.heaps, {3, 4, 5})
expect.error(function() nim.opponent(function() return 9, 1 end):choose(g) end, "illegal move")
expect.error(function() nim.opponent("naive"):choose(nim.new(0)) end, "the game is over")
script("asker", [[local o = nim.opponent("smart_ai") return function(h) return o:choose(h) end]])
assert(nim.verify("asker", g))
assert(select(4, nim.verify("asker", g, {solver = false})):find("--no-solver", 1, true))
assert(nim.verify(script("asker", [[return function(h) return nim.opponent("minimax"):choose(h) end]])))
assert(select(4, nim.verify("asker", nil, {solver = false})):find("bundled opponents are closed"))
assert(nim.verify("smart_ai", nil, {solver = false}))

-- Parameters are part of a name.
script("taker", "local most = ... return function(h) return math.min(h.tokens, most) end")
expect.equal(nim.opponent("taker:2").name, "taker:2")
expect.equal(select(2, nim.verify("taker:2")).tokens, 3)
local cup = nim.tournament{players = {"taker:1", "taker:3"}, games = 1}
expect.equal({cup.games[1].first, cup.games[1].second, cup.games[1].moves[2].count}, {"taker:1", "taker:3", 3})
assert(select(4, nim.verify("naive:2")):find("takes no parameters"))

-- A game one move on is a move, and no other game is.
script("child", [[
return function(h)
  for _, child in ipairs(h:children()) do if child:outcome() == "loss" then return child, "a score" end end
  return h:after(h:moves()[1])
end]])
for _, rules in ipairs{"nim_pass", "kayles", "fibonacci"} do
  assert(nim.verify("child", nim.new{rules = rules, heaps = rules == "nim_pass" and {2, 3} or {6}}), rules)
end
forfeits_with("return function(h) return h end", "the game as it was")
forfeits_with("return function(h) return nim.new(50):after(1) end", "not reached by one move")

-- An illegal move names the line of its return, and no move says why there is none.
forfeits_with("return function(h)\n  if h.tokens > 0 then\n    return 7\n  end\n  return 1\nend", "bad.lua:3: illegal move", "not 7")
forfeits_with("local function pick()\n  return 'two'\nend\nreturn function()\n  return pick()\nend", "bad.lua:2: illegal move")
forfeits_with("return function(h)\n  local n = 1\nend", "bad.lua:3:", "without a return")
forfeits_with("return function(h)\n  return answer\nend", "bad.lua:2:", "it returned nil")
assert(select(4, nim.verify(script("bad", "return function(h) print(1) end"))):find("it printed 1", 1, true))

-- Who is to blame for a hook's failure, however the script came to it.
local function broken_at_five()
  return nim.rules{tokens = 9, judge = function(v) assert(v.tokens ~= 5, "five") end}
end
for _, body in ipairs{
  "h.rules:outcome(8)", "nim.new{rules = h.rules, tokens = 6}:after(1)", "nim.match('naive', 'naive', h)",
  "nim.opponent('minimax'):choose(h)", "h:playouts(200)",
} do
  script("curious", "return function(h) " .. body .. " return 3 end")
  expect.error(function() nim.match("curious", function() return 3 end, nim.new(broken_at_five())) end, "the rules' judge failed")
end
local sound = nim.rules{tokens = 9, judge = function(v) assert(v.tokens < 10, "too many") end}
script("inventor", "return function(h) return nim.new{rules = h.rules, tokens = 99} end")
script("maker", "return function() nim.match('naive', 'naive', nim.new{judge = function(v) assert(v.tokens > 9) end}):take(1) end")
for _, row in ipairs(nim.tournament{players = {"inventor", "maker", "naive"}, rules = sound, games = 1}.standings) do
  expect.equal(row.forfeits > 0, row.name ~= "naive")
end

-- Rules that change their mind are named, and no player is.
for _, steady_for in ipairs{0, 1, 2, 5, 9, 20} do
  for _, players in ipairs{{"random", "naive"}, {function(h) return h:moves()[1] end, function(h) return h:moves()[1] end}} do
    local calls = 0
    local function allow()
      calls = calls + 1
      return calls <= steady_for or calls % 5 == 1
    end
    expect.error(function() nim.tournament{players = players, allow = allow, tokens = 40, seed = 1} end, "two answers")
  end
end

-- Functions that share the user's random stream get a seed for each game, and leave the stream random.
local function chancy(name) return {name = name, choose = function(h) return math.random(math.min(3, h.tokens)) end} end
local function games_of(...)
  local games = {}
  for _, game in ipairs(nim.tournament{players = {...}, seed = 3, games = 4}.games) do
    game.id = nil
    if game.first == "a" and game.second == "b" then games[#games + 1] = game end
  end
  return games, math.random()
end
local games, drawn = games_of(chancy("a"), chancy("b"))
expect.equal((games_of(chancy("c"), chancy("b"), chancy("a"))), games)
assert(select(2, games_of(chancy("a"), chancy("b"))) ~= drawn)

-- Sizes that could never be finished are refused, and those that can be are not.
expect.error(function() nim.grade{players = "four", tokens = 1e12} end, "memory limit")
expect.error(function() nim.grade{players = "four", rules = "even_wins", tokens = 1e12} end, "memory limit")
expect.error(function() nim.tournament{players = {"four", "naive"}, tokens = 1e12} end, "limit", "1000000 moves")
script("sweeper", "return function(h) for i, n in ipairs(h.heaps) do if n > 0 then return n, i end end end")
expect.equal(nim.tournament{players = {"sweeper", "nim_sum"}, heaps = {1e12, 2e12, 5}, games = 1}.standings[1].name, "nim_sum")
local race = nim.rules{tokens = 1e12, judge = function(v) return v.taken[1] > 4 and 1 or v.taken[2] > 4 and 2 end}
assert(nim.verify("smart_ai", nim.new(race)))
expect.equal(#nim.tournament{players = {"four", "naive"}, rules = race, games = 2}.games, 4)

-- A script in a tournament may verify another, in this process or in a worker.
local function careful(h)
  assert(nim.verify("four", nim.new{rules = h.rules, tokens = 3}) and nim.verify(function(k) return k:best() end, h))
  return h:best()
end
cup = nim.tournament{players = {careful, "smart_ai", "random"}, tokens = 5, games = 1, allow = function(_, m) return m.count > 0 end}
for _, row in ipairs(cup.standings) do expect.equal({row.forfeits, row.example}, {0}) end

-- The two seats never share what an opponent remembers.
script("seated", [[local seat return function(h) seat = seat or h.turn assert(seat == h.turn) return 1 end]])
local seated, learner, own = nim.opponent("seated"), nim.opponent("matchbox"), {choose = function() return 1 end}
expect.equal(nim.match(seated, seated).reason, "took the last token")
expect.equal(nim.match(own.choose, own.choose).winner, 2)
for _, player in ipairs{learner, own, nim.opponent(own.choose)} do
  expect.error(function() nim.match(player, player) end, "cannot take both seats")
  expect.error(function() nim.compare(player, player) end, "cannot take both seats")
end

-- One that passes only a sample is not called perfect.
local perfect, _, _, why = nim.verify("four", nim.new(1e12), {sample = 50})
expect.equal({perfect == nil, why}, {true, "it passed a sample of 50 positions"})
expect.equal(nim.verify("naive", nim.new(1e12), {sample = 50}), false)
