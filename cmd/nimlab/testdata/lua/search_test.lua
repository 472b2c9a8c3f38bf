local expect = require "expect"

-- children follow moves, and leave the game as it was.
local g = nim.new{rules = "kayles", heaps = {5, 2}}
local children, moves = g:children(), g:moves()
expect.equal(#children, #moves)
for i, child in ipairs(children) do expect.equal({child.heaps, child.turn}, {moves[i].to, 2}) end
children[1]:take(children[1]:moves()[1])
g:copy():take(moves[1])
expect.equal({g.heaps, children[2].heaps, #nim.new(0):children()}, {{5, 2}, moves[2].to, 0})
expect.error(function() nim.new{tokens = 1e15, moves = "any"}:children() end, "--memory")

-- A key holds only what the rules can read. Chomp from 5, 5, 5 has C(8, 3) - 1 positions.
local function count_keys(start, key)
  local seen, count = {}, 0
  local function visit(at)
    if seen[at[key](at)] then return end
    seen[at[key](at)], count = true, count + 1
    for _, child in ipairs(at:children()) do visit(child) end
  end
  visit(start)
  return count
end
expect.equal(count_keys(nim.new{rules = "chomp"}, "mover_key"), 55)
expect.equal(count_keys(nim.new(4), "key"), 8)
for _, rules in ipairs{"even_wins", "left_right", "poker_nim"} do
  expect.equal(nim.new{rules = rules}:mover_key() == nim.new{rules = rules, turn = 2}:mover_key(), false)
end
local points = nim.new{tokens = 9, points = "taken"}
expect.equal(points:after(1):after(3):mover_key() == points:after(3):after(1):mover_key(), false)

-- Chance follows the seed, and a huge heap is not listed.
local function sample()
  math.randomseed(5)
  return {nim.new{rules = "st_wythoff", heaps = {1e15, 1e15}}:random_move().to, nim.new{heaps = {7, 9, 11}}:playouts(500)}
end
expect.equal(sample(), sample())
expect.equal(nim.new(0):random_move(), nil)
expect.equal({nim.new{tokens = 2, moves = {1}, points = "taken"}:playouts(3)}, {0, 3, 0})
local refusal = function() nim.new{tokens = 1, options = function(at) return {{to = at.heaps}} end}:playouts(1) end
expect.error(refusal, "repeat a position")

-- Remoteness when taking 1 to 3.
local remoteness = {}
for tokens = 0, 12 do remoteness[#remoteness + 1] = nim.new(tokens):remoteness() end
expect.equal(remoteness, {0, 1, 1, 1, 2, 3, 3, 3, 4, 5, 5, 5, 6})
expect.error(function() nim.new(1e15):remoteness() end, "--memory")

-- A win in one move is taken, and is not left waiting behind a long search.
expect.equal(nim.new{rules = "squares", tokens = 36}:best().count, 36)
expect.equal(nim.new{rules = "wythoff", heaps = {5000, 5000}}:best().to, {0, 0})
local first_wins = nim.new{tokens = 1e15, options = function(at) return at.tokens > 0 and {at.tokens, 1} or {} end}
expect.equal({first_wins:outcome(), first_wins:best().count}, {"win", 1e15})
-- (a, b) with a > b is lost in Euclid's game just if a < b times the golden ratio (Cole and Davie, 1969).
expect.equal(nim.new{rules = "euclid", heaps = {21474647, 1000}}:best().to, {647, 1000})

-- Tables and formulas are not shared between rules that differ in their state.
local r = nim.rules{
  moves = {1, 2, 3}, state = 0,
  allow = function(at, move) return at.state == 0 or move.count < 3 end,
  formula = function(at) return at.tokens % 4 > 0 and at.tokens % 4 or nil end,
}
expect.equal({r:outcome(1000), r:with{state = 1}:outcome(1000)}, {"loss", "win"})
expect.equal(nim.new{rules = r, state = 1, tokens = 999}:outcome(), "loss")

-- A hook that reads the turn in large positions only takes no values from the small ones.
local late = nim.rules{moves = {1, 2, 3}, allow = function(at) return at.tokens < 10 or at.turn > 0 end}
expect.equal({late:outcome(20), late:grundy(5)}, {"loss", 1})
expect.error(function() late:grundy(20) end, "no Grundy values")
expect.equal(late:grundy(6), 2)

-- A huge game starts at once, even if its first move comes late among the vectors.
expect.equal(nim.new{heaps = {1e15, 1e15}, vectors = function(x, y) return x == y end}.over, false)

-- A search that gives way to a sweep of its box counts each position once. Here that is all 101 by 171 of them.
local wythoff = nim.new{heaps = {100, 170}, options = function(view, emit)
  local a, b = view.heaps[1], view.heaps[2]
  for k = 1, a do emit(a - k, b) end
  for k = 1, b do emit(a, b - k) end
  for k = 1, math.min(a, b) do emit(a - k, b - k) end
end}
expect.equal(wythoff:solve().why[1], "A search went through " .. 101 * 171 .. " positions.")
