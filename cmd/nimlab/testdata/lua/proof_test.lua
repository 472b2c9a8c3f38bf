local expect = require "expect"

local wythoff = assert(nim.rules("wythoff"):prove())
local function numbers(list)
  local words = {}
  for i, n in ipairs(list) do words[i] = tostring(n) end
  return table.concat(words, " ")
end

-- Wythoff's pairs are (floor(n*phi), floor(n*phi) + n).
expect.equal({wythoff.numeration, wythoff.states}, {"Zeckendorf", 7})
expect.equal(tostring(wythoff), "proof: the P-positions of wythoff (Zeckendorf, 7 states)")
local far_x, far_y = beatty("phi"):pair(bigint(10) ^ 300)
expect.equal({wythoff:holds{far_y, far_x}, wythoff:holds{far_x, far_y + 1}, wythoff:holds{3, 5}}, {true, false, true})
expect.equal(numbers(wythoff:move{far_x + 7, far_y}), numbers{far_x, far_y})
expect.equal(wythoff:holds(wythoff:move{"1000000000000000000000", "1200000000000000000000"}), true)
expect.equal({wythoff:move{3, 5} == nil, wythoff:move{5, 5}}, {true, {3, 5}})
expect.error(function() wythoff:holds{1, 2, 3} end, "got 3 heaps, but the proof is about 2")
expect.error(function() wythoff:holds{1, -2} end, "item 2", "0 or more")
expect.error(function() wythoff:holds(1, 2) end, "go in a list")
expect.error(function() wythoff:move{1, bigint(10) ^ 2000} end, "limit of 2000")

expect.equal(wythoff:equals(nim.rules("e_wythoff"):prove()), true)
expect.equal({wythoff:equals(nim.rules("wythoff"):with{misere = true}:prove())}, {false, {0, 0}})
expect.equal({wythoff:equals(nim.rules{heaps = {1, 1}}:prove())}, {false, {1, 1}}) -- which is proved again in Zeckendorf's system
expect.error(function() wythoff:equals(nim.rules("a_wythoff:2"):prove()) end, "share no numeration")
expect.error(function() wythoff:equals(nim.rules("nim"):prove()) end, "2 heaps", "about 3")

expect.equal(wythoff:check(function(x, y) return x ~= y or x == 0 end), true)
expect.equal({wythoff:check(function(x, y) return y <= x or y - x < 1e12 end)}, {false, {beatty("phi"):pair(1e12)}})
expect.error(function() wythoff:check(function(x, y) return x * y >= 0 end) end, "the claim is out of reach", "product")
expect.error(function() wythoff:check(function(x, y) return x - y end) end, "true or false")
expect.error(function() wythoff:check(function(x, y, z) return x + y == z end) end, "takes 3 heaps")

expect.equal({wythoff:admits{1, 3}}, {true})
expect.equal({wythoff:admits{1618033, 2618033}}, {false, {1618033, 2618033}, {0, 0}})
expect.error(function() wythoff:admits{0, 0} end, "lower the total")

-- Bouton, for normal and misère play.
expect.equal(nim.rules("nim"):prove():describe(), "the positions in which the XOR of the heaps is zero")
expect.equal(nim.rules{heaps = {1, 1}}:prove{value = 3}:describe(), "the positions in which the XOR of the heaps is 3")
expect.equal(nim.rules{heaps = {1, 1}, misere = true}:prove():describe(),
  "the positions (a, b) in which a = b, but with (0, 1) and (1, 0), and without (0, 0) and (1, 1)")
expect.equal(nim.rules{moves = "any", except = {2}}:prove():describe(), "only 0 and 2")
expect.equal(nim.new().rules:prove{numeration = "q(2, 1)"}.numeration, "Q(2,1)")
expect.error(function() nim.rules("misere"):prove{value = 1} end, "misère")
expect.error(function() nim.rules("nim"):prove{numeration = "Q(1,2)"} end, "1 <= q <= p")

-- Rules that are out of reach name their key, and a hook its line.
local function why_not(rules)
  local proof, why = nim.rules(rules):prove{time = 0.05}
  assert(proof == nil)
  error(why)
end
for want, rules in pairs{
  octal = "grundy", split = {octal = "0.77", heaps = {1, 1}}, options = "chomp", moves = "squares", sum = "kayles_and_wythoff",
  points = "collect", loopy = {heaps = {1, 1}, loopy = true}, heaps = {heaps = {1, 2, 3, 4, 5, 6}},
  ["bit.bxor"] = {heaps = {1, 1}, valid = function(x, y) return bit.bxor(x, y) ~= 1 end},
  ["lower the total"] = {heaps = {1, 1}, vectors = {{1, -1}}},
  ["factor 2000"] = {heaps = {1, 1}, rays = {{2000, 1}}},
  ["rounds"] = {heaps = {1, 1}, vectors = function(x, y) return x * 0.1 < y end},
  ["can raise an error"] = {heaps = {1, 1}, vectors = function(x, y) return x < 1e9 or y + nil end},
  ["how often"] = {heaps = {1, 1}, vectors = function(x, y) while x > y do x = x - 3 end return x == y end},
} do
  expect.error(function() why_not(rules) end, want, "out of reach")
end
expect.error(function() why_not("maharaja") end, "no automaton", "stopped after 50ms")

-- With no moves, the P-positions are just the valid ones. So a proof shows how a function was read.
local allowed, floor = {[2] = true, [7] = true, [11] = "yes", name = true}, math.floor
local function between(low, n, high) return low <= n and n <= high end
for number, test in ipairs{
  function(x, y) return math.abs(x - 2 * y) < 3 or math.max(x, y, 4) == 2 * math.min(y, x) + 1 end,
  function(x, y) return floor(x / 3) + math.ceil(y / 2) == 5 or floor((x - y) / 3) == -2 end,
  function(x, y) return x / 3 < y and x * 1.5 >= y + 0.25 and x < math.huge and y < 9.7 end,
  function(x, y) return (x - y) % 3 == 1 or (x - 9) % -4 == -1 or math.fmod(y - x, 5) == -2 end,
  function(x, y) return allowed[x + y] or bit.band(x, 3) == 2 and not between(3, y, 8) end,
  function(x, y) return (x / 2) % 2 == 1.5 or floor(floor(y / 3) / 2) == x or -x == "x" end,
  function(...)
    local list, total = {...}, select("#", ...)
    table.insert(list, 6)
    table.sort(list)
    for i, n in ipairs(list) do total = total + (i == 2 and -n or n) end
    return total > 9
  end,
  function(x, y)
    for i = math.min(x, 3), 1, -1 do
      x, y = y, x + i
      if y > 12 then break end
    end
    repeat y = y - 1 until y < 0 or y % 2 == 0
    return x >= y
  end,
} do
  local proof = assert(nim.rules{heaps = {0, 0}, moves = {}, valid = test}:prove{numeration = 2})
  for x = 0, 20 do
    for y = 0, 20 do
      assert(proof:holds{x, y} == not not test(x, y), ("function %d is misread at (%d, %d)"):format(number, x, y))
    end
  end
end

-- Seeded random hooks: whatever is proved agrees with search.
math.randomseed(17)
local function random_comparison()
  local a, b, c, kind = math.random(0, 2), math.random(-2, 1), math.random(0, 3), math.random(3)
  return function(x, y)
    local sum = a * x + b * y
    return kind == 1 and sum <= c or kind == 2 and sum == c or kind == 3 and (sum + c) % 2 == 0
  end
end
local proved = 0
for round = 1, 12 do
  local first, second, third = random_comparison(), random_comparison(), random_comparison()
  local keys = {heaps = {0, 0}, moves = round % 2 == 0 and "any" or {1, 2}, misere = round % 5 == 0}
  keys.vectors = function(x, y) return first(x, y) and second(y, x) end
  if round % 3 == 0 then
    keys.allow = function(g, move) return move.heap == 1 or third(g.tokens - move.count, g.heaps[1]) end
  elseif round % 3 == 1 then
    keys.valid = function(x, y) return x == 0 or third(x, y) end
  end
  local rules = nim.rules(keys)
  local proof = rules:prove{numeration = 2, time = round > 6 and proved < 5 and 2 or 0.05}
  if proof then
    proved = proved + 1
    for x = 0, 14 do
      for y = 0, 14 do
        local lost = (not keys.valid or keys.valid(x, y)) and rules:outcome{x, y} == "loss"
        assert(proof:holds{x, y} == lost, ("round %d differs from search at (%d, %d)"):format(round, x, y))
      end
    end
  end
end
assert(proved >= 5, "too few random rules were proved to show much")

-- The solver finds a proof by itself, and plays perfectly with it. Even-Even (1,2) is Wythoff's game on the halves.
local g = nim.new{rules = "parity_wythoff:1,2,ee", heaps = {1e15, 1e15 + 12345}}
for _ = 1, 4 do
  g:take(g:best())
  assert(wythoff:holds{floor(g.heaps[1] / 2), floor(g.heaps[2] / 2)})
  expect.equal(g:outcome(), "loss")
  g:take(g:best())
  g = g.over and nim.new{rules = g.rules, heaps = {1e15, 3e14}} or g
end
local wins = nim.new{rules = g.rules, heaps = {2e14, 2e14}}:winning_moves()
expect.equal(wins[#wins].to, {0, 0})
