-- Tables and periods of the kinds of game that have no plain Grundy values, or unusual ones.
local expect = require "expect"

-- Any amount but some: period, preperiod and saltus, by brute force.
for _, case in ipairs{{{1}, 2, 0, 1}, {{2, 4}, 6, 0, 2}, {{3, 5, 8}, 78, 0, 26}, {{2, 3, 5, 7}, 10, 2, 3}} do
  expect.equal({nim.rules{moves = "any", except = case[1]}:period(1000)}, {unpack(case, 2)})
end
local all_but = nim.rules{moves = "any", except = {2, 3, 5, 7}}
expect.equal(all_but:grundy(3000), 900)
expect.equal(all_but:grundy(1e12), 3e11)
expect.equal(all_but:grundy(nim.new{moves = "any", except = {2, 3, 5, 7}, tokens = 1e12}:best().to), 0)
expect.equal(nim.rules{moves = "any", except = {1e12}}:grundy(1000), 1000)
expect.error(function() nim.rules{moves = "any", except = {1e12}}:grundy(1e13) end, "above the limit")
expect.equal(nim.rules{moves = "any", except = {2, 4}, misere = true}:p_positions(100), {{1}, {3}, {5}})

-- Hexadecimal codes. A saltus is never proved.
expect.equal({unpack(nim.rules("0.3F"):values(14), 0, 14)}, {0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5, 6, 7, 8})
expect.equal({nim.period(nim.rules("0.3F"):values(500))}, {6, 0, 3})
expect.equal(nim.rules("0.3F"):period(500), nil)

-- Mock Turtles: the numbers with an odd count of ones in binary.
expect.equal(nim.rules("mock_turtles"):grundy(41), 81)

-- Two sides.
local sides = nim.rules{left = {moves = {1, 4}}, right = {moves = {2, 3}}}
expect.equal(table.concat({unpack(sides:values(13), 0, 13)}), "PLNRLNRPNRRNRR")
expect.equal({sides:period(100)}, {1, 12})
expect.equal(sides:class(1e15), "R")
expect.equal(sides:p_positions(100), {{0}, {7}})
expect.equal({sides:check(function(n) return n == 0 and "P" or "L" end, 9)}, {false, {2}})
local any_against_one = nim.new{left = {moves = "any"}, right = {moves = {1}}, tokens = 1e15}
expect.equal(any_against_one:best().count, 1e15) -- a win in one move

-- Points: taking 1, 3 or 4 from 10 gives a lead of 2 (AtCoder ABC270 D).
expect.equal(nim.rules{moves = {1, 3, 4}, points = "taken"}:values(10)[10], 2)

-- Heaps that valid refuses are left out, and a claim is not asked about them.
local distinct = nim.rules{moves = "any", heaps = {1, 2}, valid = function(a, b) return a ~= b end}
expect.equal(distinct:values{2, 2}[1][1], nil)
expect.equal(distinct:p_positions{3, 3}, {{0, 1}, {1, 0}, {2, 3}, {3, 2}})
expect.equal(distinct:check(function(a, b)
  assert(a ~= b)
  return bit.bxor(a, b) - 1 -- Welter's value for two heaps
end, {12, 12}), true)

-- An answer does not depend on how large a table earlier questions left behind.
local function failing_late()
  return nim.rules{heaps = {1, 1}, vectors = function(x, y)
    assert(x < 110, "too far")
    return x * y == 2
  end}
end
local used = failing_late()
used:outcome{100, 100}
expect.equal(used:outcome{105, 100}, failing_late():outcome{105, 100})

expect.error(function() nim.plot{} end, "the list is empty")
expect.error(function() nim.plot{1, 0 / 0} end, "must be finite")
expect.error(function() nim.plot{{1, 2}, 3} end, "item 2: want only numbers, or only {x, y} points")
expect.error(function() nim.plot({1}, "a.gif") end, ".pdf")
