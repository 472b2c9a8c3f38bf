local expect = require "expect"

local function refuses(keys, ...)
  expect.error(function() return nim.new(keys):outcome() end, ...)
end

refuses({misre = true}, 'unknown key "misre"; did you mean "misere"?')
refuses({misere = "yes"}, "true or false")
refuses({tokens = 3, heaps = {3}}, "not both")
refuses({moves = {1}, octal = "0.7"}, "not both")
refuses({moves = {0}}, "amount of 0")
refuses({moves = "all"}, '"any"')
refuses({octal = "0.7G"}, "'G' is not a digit")
refuses({octal = 0.77}, "in quotes")
refuses({rays = {{1, 1}}}, "need a start")
refuses({heaps = {3, 4}, vectors = {{1, 1, 1}}}, "length 3")
refuses({heaps = {3, 4}, rays = {{0, 0}}}, "all zeros")
refuses({heaps = {3, 4}, rays = {{1, 1}}, octal = "0.4"}, "do not mix with splits")
refuses({heaps = {3, 4, 5}, vectors = function(x, y) return x == y end}, "takes 2 amounts")
refuses({moves = function(heap) return {{heap, 1}} end}, "does not shrink", "rules_test.lua:")
refuses({moves = function(heap) return {{heap}} end}, "does not shrink")
refuses({moves = function() end}, "got nil, want a list")
refuses({options = function() return {13} end}, "takes 13 from a heap of 12")
refuses({heaps = {2, 2}, options = function() return {1} end}, "which heap")
refuses({judge = function() return 3 end}, "the rules' judge failed", '1, 2, "draw" or nil')
refuses({judge = function(g) return #g.history end}, "state")
refuses({judge = function(g) return g:best() end}, "a hook cannot use best")
refuses({allow = function(g) return g:can_move() end}, "cannot ask")
refuses({allow = function() return math.random() < 2 end}, "math.random")
refuses({tokens = 2, moves = {1}, options = function(g) return {{to = g.heaps}} end}, "repeat a position", " -> ")
refuses({rules = "wythof"}, 'did you mean "wythoff"')
refuses({rules = "naive"}, "this is an opponent")
refuses({rules = "nim:3"}, "takes no parameters")
refuses({rules = "parity_wythoff:1,2,xx"}, "one of oe, eo, oo, ee")
refuses({rules = "a_wythoff:0"}, "a: got 0")

-- A failing hook leaves the game as it was.
local g = nim.new{judge = function(v) if v.tokens == 10 then error("ten") end end}
expect.error(function() g:take(2) end, "judge", "ten")
expect.equal({g.tokens, g.turn}, {12, 1})

-- The default moves are fixed as the rules are made.
expect.equal(#nim.new{rules = nim.rules{}, heaps = {9, 9}}:moves(), 6)
expect.equal(#nim.new{rules = nim.rules{heaps = {1, 1}}, tokens = 9}:moves(), 9)
expect.equal(nim.rules("grundy"):with{moves = {2}}:grundy(3), 1)

-- misere never flips a judge, and a draw is no P-position.
local drawn = nim.rules{misere = true, judge = function(v)
  if v.tokens == 1 then return "draw", "one is left" elseif v.tokens == 0 then return 3 - v.turn end
end}
expect.equal({drawn:outcome(3), drawn:outcome(4), drawn:p_positions(4)}, {"win", "draw", {{0}}})
g = nim.new{rules = drawn, tokens = 4}
expect.equal({g:best().count, g:winning_moves(), g:take(3).winner, g.reason, g:outcome()}, {3, {}, "draw", "one is left", "draw"})
expect.error(function() drawn:grundy(4) end, "no Grundy values")
expect.error(function() nim.new{allow = function(v) return v.taken[1] < 99 end}:grundy() end, "turn or taken")
expect.error(function() nim.new{allow = function(v) return not v.last or v.last.player end}:grundy() end, "turn or taken")

-- A pass is a move, and state tells moves apart.
g = nim.new{rules = "nim_pass", heaps = {1}}
expect.equal(g:moves()[2], {count = 0, to = {1}, state = "used"})
expect.equal({g:take(0).state, #g:moves(), g.turn}, {"used", 1, 2})

-- A vectors test never sees zeros, nor one vector twice, whatever is asked.
local seen = {}
local once = nim.rules{heaps = {5, 5}, vectors = function(x, y)
  assert(x + y > 0 and not seen[x * 1000 + y], "asked again")
  seen[x * 1000 + y] = true
  return x == 0 or y == 0 or x == y
end}
expect.equal({once:outcome{3, 5}, once:grundy{20, 30}, once:with{misere = true}:outcome{2, 2}}, {"loss", 4, "loss"})
expect.equal(#nim.new{rules = once, heaps = {70, 3}}:moves(), 76)

-- A formula is checked, used where search does not reach, and dropped when the rules change.
local function four(v) return v.tokens % 4 > 0 and v.tokens % 4 or nil end
local sound = nim.rules{moves = function() return {1, 2, 3} end, formula = four}
expect.equal(nim.new{rules = sound, tokens = 1e15 + 3}:best().count, 3)
expect.equal(sound:with{misere = true}:outcome(5001), "loss")
refuses({moves = {1, 2}, formula = four}, "formula is wrong at 3 tokens")
refuses({formula = function() end}, "wrong at 1 token", "calls the position lost")
refuses({formula = function() return 7 end}, "illegal")
local hundred = nim.rules{moves = function(heap) return {1, 2, 3, 100, heap ^ 0} end, formula = four}
expect.equal(hundred:outcome(204), "win")
refuses({rules = hundred, tokens = 1e15}, "formula is wrong at 100 tokens")
expect.equal(nim.rules{formula = function() end}:check(function(n) return n % 4 == 0 end, 50), true)
