-- The strength of the bundled opponents. The run is seeded, and each search is bounded by
-- its parameter or by the game, far inside its time, so no result depends on the machine.
local expect = require "expect"

local function wins(player, other, g, games)
  local won = 0
  for _ = 1, games do
    local done = nim.match(player, other, g)
    assert(not done.reason:find("forfeits"), done.reason)
    if done.winner == 1 then won = won + 1 end
  end
  return won
end

local random, solver = nim.opponent("random"), nim.opponent("smart_ai")
local thirteen, small_nim = nim.new(13), nim.new{rules = "nim", heaps = {2, 3, 4}}
local kinds = {
  nim.new{rules = "collect"}, nim.new{rules = "left_right"}, nim.new{rules = "poker_nim"}, nim.new{rules = "welter", heaps = {1, 3, 4}},
  nim.new{rules = "three_way", tokens = 7}, nim.new{rules = "mock_turtles", heaps = {2, 3}}, nim.new{rules = "even_wins", tokens = 9},
  nim.new{sum = {{rules = "kayles", tokens = 3}, {rules = "wythoff", heaps = {1, 3}}}},
}

-- The searches keep every outcome, under each kind of rules. All of them move legally.
for _, g in ipairs{thirteen, small_nim, unpack(kinds)} do
  for _, name in ipairs{"minimax", "alphabeta:14", "smart_ai:hard"} do
    if not g.rules.loopy then assert(nim.verify(nim.opponent(name), g), name .. " under " .. g.rules.name) end
    if g:outcome() == "win" then expect.equal(wins(name, solver, g, 1), 1) end
  end
  for _, name in ipairs{"mcts:20", "qlearner:2", "smart_ai:easy", "smart_ai:medium", "random"} do wins(name, random, g, 1) end
end

-- minimax keeps the whole margin, and not just the win.
local minimax = nim.opponent("minimax")
for tokens = 1, 16 do
  local g = nim.new{rules = "collect", tokens = tokens}
  expect.equal(g:after(minimax:choose(g)):margin() + g:margin(), 0)
end

-- In loopy games it makes progress, from every won heap of a ring, and where the heap has no bound.
local ring = nim.rules{loopy = true, moves = {1, 2}, options = function(g, emit) if g.tokens % 3 == 1 then emit(g.tokens + 2) end end}
for tokens = 1, 12 do
  local g = nim.new{rules = ring, tokens = tokens}
  if g:outcome() == "win" then expect.equal({wins("minimax", solver, g, 1), wins("alphabeta", solver, g, 1)}, {1, 1}) end
end
expect.equal(wins("minimax", solver, nim.new{rules = "epstein", tokens = 11}, 1), 1) -- 11 - 9 = 2 draws; 11 + 9 = 20 wins

-- alphabeta sees just as far as it is told: the win from 5 tokens is three moves away, and from 9 five.
expect.equal(nim.opponent("alphabeta:3"):choose(nim.new(5)).count, 1)
assert(nim.opponent("alphabeta:3"):choose(nim.new(9)).count ~= 1 and nim.opponent("alphabeta:5"):choose(nim.new(9)).count == 1)
assert(wins(nim.opponent("alphabeta:4"), random, nim.new(21), 40) >= 36)

-- mcts beats random, and with enough games the solver too. random itself wins about half, and next to none.
assert(wins(nim.opponent("mcts:100"), random, small_nim, 20) >= 18)
assert(wins(nim.opponent("mcts:1000"), solver, nim.new(10), 5) >= 4)
assert(wins(random, solver, thirteen, 20) <= 3)

-- It proves the win from 15 tokens, where random games alone say nothing, and makes progress in a loopy game.
for _ = 1, 20 do expect.equal(nim.opponent("mcts"):choose(nim.new(15)).count, 3) end
assert(nim.verify(nim.opponent("mcts"), nim.new{rules = ring, tokens = 12}))

-- qlearner starts out weak, and ends perfect against the solver.
local learner = nim.opponent("qlearner")
assert(wins(learner, solver, nim.new(21), 3) == 0)
wins(learner, solver, nim.new(21), 150)
expect.equal(wins(learner, solver, nim.new(21), 10), 10)
assert(wins(nim.opponent("qlearner:300"), random, small_nim, 40) >= 38)

-- The levels of smart_ai err more when far from the end, and easy more than medium.
local function mistakes(name, tokens)
  local player, g, count = nim.opponent(name), nim.new(tokens), 0
  for _ = 1, 150 do
    if player:choose(g).count ~= tokens % 4 then count = count + 1 end
  end
  return count
end
expect.equal({mistakes("smart_ai:easy", 3), mistakes("smart_ai:medium", 6), mistakes("smart_ai:hard", 30)}, {0, 0, 0})
local near, far, medium = mistakes("smart_ai:medium", 10), mistakes("smart_ai:easy", 30), mistakes("smart_ai:medium", 30)
assert(0 < near and near < medium and medium < far, table.concat({near, medium, far}, " "))

-- hard varies its play, where smart_ai alone never does. When lost, it leaves the fewest winning replies.
local function choices(player, g)
  local seen, count = {}, 0
  for _ = 1, 30 do
    local key = g:after(player:choose(g)):key()
    if not seen[key] then seen[key], count = true, count + 1 end
  end
  return count
end
local hard, three_ways = nim.opponent("smart_ai:hard"), nim.new{rules = "nim", heaps = {3, 5, 7}}
expect.equal({choices(hard, three_ways), choices(solver, three_ways)}, {3, 1})
local lost = nim.new{rules = "nim", heaps = {1, 3, 5, 7}}
assert(#lost:after(1, 1):winning_moves() == 3)
for _ = 1, 10 do expect.equal(#lost:after(hard:choose(lost)):winning_moves(), 1) end

-- Huge heaps are no trouble to these, and random is not held to the first moves of one.
local huge = nim.new{rules = "nim", heaps = {1e15, 1e12}}
for _, name in ipairs{"random", "smart_ai:easy", "smart_ai:hard"} do assert(huge:legal(nim.opponent(name):choose(huge))) end
assert(random:choose(huge).count > 2000)

for _, name in ipairs{"smart_ai:hrad", "mcts:many", "alphabeta:0"} do
  expect.error(function() nim.opponent(name) end, "as in " .. name:match("^[^:]*"))
end

-- On seeded random graphs with cycles, the searches keep every outcome that the solver finds, and make progress.
for _ = 1, 8 do
  local edges = {[0] = {}}
  for heap = 1, 7 do edges[heap] = {math.random(0, 7), math.random(0, heap - 1)} end
  local g = nim.new{tokens = 7, loopy = true, options = function(view, emit)
    for _, to in ipairs(edges[view.tokens]) do emit(to) end
  end}
  for _, name in ipairs{"minimax", "alphabeta:16"} do assert(nim.verify(nim.opponent(name), g), name) end
end
