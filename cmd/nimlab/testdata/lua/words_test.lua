local expect = require "expect"

local function words(rules, options) return assert(nim.rules(rules):prove(options)):describe() end
local function ends_with(text, ending) expect.equal(text:sub(-#ending), ending) end

local function circular(n, k)
  return {heaps = {unpack({1, 1, 1, 1, 1}, 1, n)}, vectors = function(...)
    local taken = {...}
    for first = 0, n - 1 do
      local fits = true
      for j = k, n - 1 do fits = fits and taken[(first + j) % n + 1] == 0 end
      if fits then return true end
    end
    return false
  end}
end

-- Dufour and Heubach; Welter; Whinihan; Fraenkel; and for the rest, search.
expect.equal(words(circular(3, 2)), "the positions (a, b, c) in which a = b = c")
expect.equal(words(circular(4, 2)), "the positions (a, b, c, d) in which a = c and b = d")
expect.equal(words{heaps = {1, 2, 3}, valid = function(a, b, c) return a ~= b and b ~= c and a ~= c end},
  "the positions (a, b, c) in which (a + 1) XOR (b + 1) XOR (c + 1) = 0")
expect.equal(words("welter"), "the positions in which the heaps all differ and the XOR of the heaps is zero")
expect.equal(words("fibonacci"), "the Fibonacci numbers (1, 2, 3, 5, 8, 13, ...), but with 0")
ends_with(words("st_wythoff:1,2"), "alpha = sqrt(2) and 1/alpha + 1/beta = 1: for n = 0, 1, 2, ..., " ..
  "the smaller heap a is the least number not yet used, and the larger is b = a + 2n")
ends_with(words(nim.rules("st_wythoff:1,2"):with{misere = true}), "and the larger is b = a + 2n + 1")
ends_with(words("parity_wythoff:1,2,oo"), "in which a and b are even")
ends_with(words("parity_wythoff:2,3,oe"), "in which b is 0 or 1 and a is even; or b is 2a + 4 or 2a + 5 and a is odd")
ends_with(words("parity_wythoff:2,3,eo"), "in which a is 0 or 1 and b is even; or a is 2b + 4 or 2b + 5 and b is odd")
ends_with(words("parity_wythoff:1,2,ee"), "divided by 2 and rounded down, become one of these: " ..
  "Wythoff's pairs (floor(n*phi), floor(n*phi) + n) and their mirror images")
expect.equal(words("subtraction:1,3,100"), "the heaps that are 0, 2, ..., 98 modulo 103")
expect.equal(nim.set(function(x) return x >= 500 and x % 3 == 1 end):describe(), "the numbers a for which a is 1 modulo 3 and a >= 500")
expect.equal(nim.set(function(x, y) return x <= 2 * y + 7 and y > 3 end):describe(), "the tuples (a, b) in which a <= 2b + 7 and b >= 4")
expect.equal(nim.set(function(x, y) return x > y and bit.band(x - y, x - y - 1) == 0 end):describe(),
  "periodic: (a, b) is one of them just if (a + 1, b + 1) is")

-- A set that leaves a pattern only far out, or that only resembles it, is not said to follow it.
local pairs_of = assert(nim.rules("st_wythoff:1,2"):with{misere = true}:prove())
local far = pairs_of:move{1e9, 1e15}
local a, b = unpack(far)
for _, spoil in ipairs{
  function(x, y) return x == a and y == b or x == b and y == a end,
  function(x, y) return x == b and y == a end,
  function(x, y) return x == a and y == b + 1 or x == b + 1 and y == a end,
  function(x, y) return x == b and y == b end,
  function(x, y) return x == a and (y == b or y == b + 5) or y == a and (x == b or x == b + 5) end,
} do
  expect.equal(nim.set(function(x, y) return pairs_of:holds{x, y} ~= spoil(x, y) end):describe() == nil, true)
end
expect.equal(nim.set(function(x, y) return x == y and x ~= 1e14 end):describe(), "the tuples (a, b) in which a = b, but without " ..
  "(100000000000000, 100000000000000)")
expect.equal(pairs_of:source() == nil, true)

-- The source of a description, when it is read back and when it is run, is the set that was described.
math.randomseed(5)
local function random_clause()
  local p, q, c, kind = math.random(0, 2), math.random(-2, 1), math.random(-3, 3), math.random(3)
  return function(x, y)
    local sum = p * x + q * y
    return kind == 1 and sum <= c or kind == 2 and sum == c or kind == 3 and (sum + c) % 3 == 0
  end
end
local sets = {
  nim.rules("welter"):prove(), nim.rules("subtraction:1,3,100"):prove(), nim.rules("nim"):with{misere = true}:prove(),
  nim.rules{heaps = {1, 1, 1}, valid = function(x, y, z) return x > 0 and y > 0 and z > 1 end}:prove(),
  nim.rules{heaps = {1, 1, 0}, valid = function(_, _, z) return z <= 15 end}:prove(),
  nim.set(function(x, y, z) return bit.bxor(math.floor(x / 3), math.floor(y / 3), math.floor(z / 3)) == 0 and x < 9 end),
  nim.set(function(x, y, z) return bit.bxor(math.floor(x / 2), math.floor(y / 2), math.floor(z / 2)) == 1 end),
}
for _ = 1, 16 do
  local first, second, third = random_clause(), random_clause(), random_clause()
  sets[#sets + 1] = nim.set(function(x, y) return first(x, y) and second(y, x) or third(x, y) and x > y end)
end
local described = 0
for _, set in ipairs(sets) do
  local source = set:source()
  if source then
    local test = assert(loadstring("return " .. source))()
    assert(set:equals(nim.set(test)), source)
    for _, member in ipairs(set:list(5)) do assert(test(unpack(member)), source) end
    described = described + 1
  end
end
assert(described >= #sets - 4, described .. " sets were described")
