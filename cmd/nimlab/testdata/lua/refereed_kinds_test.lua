-- Each kind of game goes through a match, verify, grade and a tournament.
local expect = require "expect"
local script = expect.script

-- Plays by the definition, with no solver: a win within so many moves, or else a move that does not lose within them.
script("searcher", [[
local known = {}
local function score(g, depth)
  if g.over then return g.winner == "draw" and 0 or g.winner == g.turn and 1 + depth or -1 - depth end
  if depth == 0 then return 0 end
  local key = g:key() .. "/" .. depth .. "/" .. (g.points and g.points[1] - g.points[2] or "")
  if not known[key] then
    local best = -math.huge
    for _, child in ipairs(g:children()) do best = math.max(best, -score(child, depth - 1)) end
    known[key] = best
  end
  return known[key]
end
return function(g)
  local best, choice = -math.huge, nil
  for _, child in ipairs(g:children()) do
    local result = -score(child, 12)
    if result > best then best, choice = result, child end
  end
  return choice
end]])
script("first", "return function(g) return g:moves()[1] end")

-- Makes the options of a game in which a list says where each heap may go.
local function steps(list)
  return function(v)
    local options = {}
    for i, to in ipairs(list[v.tokens] or {}) do options[i] = {to = {to}} end
    return options
  end
end
local kinds = {
  sum = {sum = {{rules = "kayles", tokens = 3}, {rules = "nim_pass", heaps = {1, 1}}}},
  misere_sum = {sum = {{rules = "nim", heaps = {2}}, {rules = "wythoff", heaps = {1, 2}}}, misere = true},
  points = {tokens = 8, moves = {1, 3, 4}, points = "taken"},
  points_hook = {tokens = 7, points = function(_, move) return move.count == 2 and 3 or 0 end},
  partizan = {tokens = 10, left = {moves = {1, 4}}, right = {moves = {2, 3}}},
  loopy = {tokens = 6, loopy = true, options = steps{[1] = {0}, [2] = {1}, [3] = {4, 2}, [4] = {3, 1}, [5] = {6, 3}, [6] = {5, 1, 4}}},
}
for name, keys in pairs(kinds) do
  local rules = nim.rules(keys)
  local g = nim.new(rules)
  local done = nim.match("smart_ai", "smart_ai", g)
  expect.equal(done.winner, ({win = 1, loss = 2, draw = "draw"})[g:outcome()])
  assert(nim.verify("smart_ai", g), name)
  assert(nim.verify("searcher", g), name)
  local perfect, where = nim.verify("first", g)
  assert(not perfect and where:outcome() ~= "loss", name)

  local rows = nim.grade{players = {"first", "searcher", "smart_ai"}, rules = rules}.rows
  assert(rows[1].score < 1 and rows[1].forfeits == 0, name)
  expect.equal({rows[2].score, rows[2].forfeits, rows[3].score}, {1, 0, 0})

  local cup = nim.tournament{players = {"random", "searcher", "smart_ai"}, rules = rules, games = 3, seed = 1}
  for _, row in ipairs(cup.standings) do
    expect.equal({row.forfeits, row.example}, {0})
    assert(row.name == "random" or (row.accuracy or 1) == 1, name)
  end
end

-- From 3, going to 4 leaves the other player lost, but lets them come back. Going to 2 wins.
local circle = nim.new(nim.rules(kinds.loopy):with{tokens = 3})
local perfect, where, move = nim.verify("first", circle)
expect.equal({perfect, where.tokens, move.to, where:after(move):outcome()}, {false, 3, {4}, "loss"})
local row = nim.grade{players = {"first"}, rules = circle.rules}.rows[1]
expect.equal(row.score, 0.5)
assert(row.problem:find("makes no progress at 3 tokens", 1, true), row.problem)

-- A long way to a win is still a win.
local detour = nim.new{tokens = 3, loopy = true, options = steps{[1] = {0}, [2] = {1}, [3] = {2, 0}}}
assert(nim.verify("first", detour))
