local expect = require "expect"

local function refuses(keys, ...)
  expect.error(function() return nim.new(keys):outcome() end, ...)
end

local function each(first, last, of)
  local list = {}
  for n = first, last do list[#list + 1] = of(n) end
  return table.concat(list, " ")
end

-- Unless a source is named, the figures come from a separate brute-force program.

-- Sums. Kayles 10 has value 2, and Wythoff (3, 6) has 1.
local both = nim.new{sum = {{rules = "kayles", tokens = 10}, nim.new{rules = "wythoff", heaps = {3, 6}}}}
expect.equal({both.heaps, both:grundy()}, {{10, 3, 6}, 3})
local split = both:after{to = {4, 5, 3, 6}}
expect.equal({split.last.part, split.last.heap, split:after{to = {4, 5, 1, 4}}.last.part}, {1, 1, 2})
expect.equal(both:legal{to = {9, 2, 6}}, false)
expect.equal(both:after(both:best()):grundy(), 0)
local huge = nim.new{sum = {{rules = "kayles", tokens = 1e12}, {rules = "nim", heaps = {3, 4}}}}
expect.equal(huge:after(huge:best()):grundy(), 0)
local even_or_all = {moves = function(heap)
  local list = heap % 2 == 1 and {heap} or {}
  for count = 2, heap - 1, 2 do list[#list + 1] = count end
  return list
end}
local half_or_more = {moves = function(heap)
  local list = {}
  for count = math.ceil(heap / 2), heap do list[#list + 1] = count end
  return list
end}
local three = nim.rules{sum = {{rules = even_or_all, tokens = 18}, {rules = half_or_more, tokens = 17}, {moves = "any", tokens = 7}}}
expect.equal({three:grundy{18, 17, 7}, three:grundy{180, 170, 70}}, {bit.bxor(8, 5, 7), 23})
expect.equal(nim.new(three):best().count, 12)
local passes = nim.new{sum = {"nim_pass", "nim_pass"}}
expect.error(function() passes:take{to = passes.heaps} end, "several moves", "part 2")
expect.equal(passes:after{to = passes.heaps, part = 2}.last.state, "used")
refuses({sum = {}}, "at least one part")
refuses({sum = {"marienbad", "nim"}}, "part 1 has misere")
refuses({sum = {"nim", "even_wins"}}, "part 2 has judge")
refuses({sum = {"nim"}, moves = {1}}, "moves does not mix with sum")
refuses({sum = {"nim"}, heaps = {1}}, "3 heaps in all")
local itself = {}
itself.sum = {itself}
refuses(itself, "contain itself")

-- Cycles. Epstein's lost heaps are OEIS A005240.
expect.equal({nim.rules("poker_nim"):outcome{1, 2}, nim.rules("poker_nim"):outcome{2, 2}}, {"win", "loss"})
for _, signs in ipairs{{1, -1}, {-1, 1}} do
  local epstein = nim.rules{loopy = true, options = function(g)
    local square = math.floor(math.sqrt(g.tokens)) ^ 2
    return square > 0 and {signs[1] * square, signs[2] * square} or {}
  end}
  expect.equal(each(1, 4, function(n) return epstein:outcome(n) end), "win draw draw win")
  for _, lost in ipairs{5, 20, 29, 45, 80, 101, 116} do expect.equal(epstein:outcome(lost), "loss") end
end
local game = nim.new{rules = "epstein", tokens = 29}
for _ = 1, game:remoteness() do game:take(game:best()) end
expect.equal(game.winner, 2)
local circle = nim.new{rules = "epstein", tokens = 2}
expect.equal(circle:remoteness(), nil)
while not circle.over do circle:take(circle:best()) end
expect.equal({circle.winner, #circle.history, circle.history[1].count}, {"draw", 4, -1})
refuses({rules = "epstein", tokens = 2, loopy = false}, "loopy = true")
refuses({heaps = {1, 1}, vectors = {{1, -1}, {-1, 1}}}, "loopy = true")
refuses({heaps = {1, 1}, rays = {{1, -1}}}, "0 or more")
expect.error(function() nim.rules("epstein"):grundy(1) end, "no Grundy values", "loopy")
expect.equal(nim.rules("epstein"):class(2), "D")

-- Points: AtCoder ABC270 D.
local collect = nim.new{rules = "collect"}
expect.equal({collect:margin(), collect:outcome()}, {2, "win"})
while not collect.over do collect:take(collect:best()) end
expect.equal({collect.points, collect.winner, collect.reason}, {{6, 4}, 1, "6 points to 4"})
expect.equal(nim.new{tokens = 2, moves = {1}, points = "taken"}:outcome(), "draw")
expect.equal(nim.new{tokens = 3, moves = {1, 2}, points = function(_, move) return -move.count end}:margin(), -1)
refuses({points = "taken", misere = true}, "points and misere")
refuses({points = "taken", loopy = true}, "points and loopy")
refuses({points = "all"}, '"taken" or a function')
refuses({points = function() return 0.5 end}, "points failed", "whole number")
refuses({moves = {1}, points = function(g) return g.tokens % 2 * 2^52 end}, "2^53")
expect.error(function() nim.new():margin() end, "no points")

-- Partizan rules.
local left_right = nim.rules("left_right")
expect.equal(each(0, 13, function(n) return left_right:class(n) end), "P L N R L N R P N R R N R R")
expect.equal({#nim.new{rules = left_right, tokens = 3}:moves(), #nim.new{rules = left_right, tokens = 3, turn = 2}:moves()}, {1, 2})
expect.equal({nim.new().rules:class(4), nim.new().rules:class(5)}, {"P", "N"})
refuses({left = {moves = {1}}}, "left and right go together")
refuses({left = {moves = {1}}, right = {moves = {2}}, moves = {3}}, "moves does not mix")
refuses({left = {moves = {1}, misere = true}, right = {moves = {2}}}, 'unknown key "misere"')

-- Coins, where the second row is Codeforces 603C; all but; hexadecimal codes.
local turtles, halves = nim.rules("mock_turtles"), nim.rules("three_halves")
expect.equal({each(1, 8, function(n) return turtles:grundy(n) end), turtles:grundy(41)}, {"1 2 4 7 8 11 13 14", 81})
expect.equal(each(0, 8, function(n) return halves:grundy(n) end), "0 1 0 1 2 0 2 0 1")
expect.equal(nim.new(halves):take{to = {3, 3, 3}}.last.count, -3)
expect.equal(nim.rules("all_but"):grundy(3000), 900)
expect.equal(each(0, 14, function(n) return nim.rules("three_way"):grundy(n) end), "0 1 2 0 1 2 3 4 5 3 4 5 6 7 8")
expect.equal(each(0, 9, function(n) return nim.rules("0.8"):grundy(n) end), "0 0 0 0 1 1 1 2 2 2")
refuses({moves = {1}, except = {2}}, 'except goes with moves = "any"')

-- valid and symmetric.
expect.equal({nim.rules("welter"):grundy{1, 5, 7, 10}, nim.rules("welter"):grundy{2, 3, 5, 7, 11}}, {15, 4})
expect.equal(nim.new{rules = "welter"}:legal{to = {1, 5, 7, 7}}, false)
refuses({rules = "welter", heaps = {2, 2}}, "cannot start at (2, 2)")
local lopsided = nim.rules{moves = "any", symmetric = true, allow = function(_, m) return m.heap ~= 4 or m.count <= 3 end}
expect.equal({lopsided:outcome{0, 0, 4, 4}, lopsided:outcome{4, 4, 0, 0}}, {"win", "loss"})
refuses({rules = "chomp:ragged", symmetric = true}, "say symmetric", "only one of them")
