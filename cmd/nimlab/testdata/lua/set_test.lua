local expect = require "expect"

local wythoff, phi = assert(nim.rules("wythoff"):prove()), beatty("phi")
local function big(n) return tostring(n) end

-- Sentences, with the least counter-example.
expect.equal({nim.decide(function(x, y) return x + y >= x end)}, {true})
expect.equal({nim.decide(function(x, y) return 3 * x + 5 * y ~= 1e6 + 1 end)}, {false, {2, 199999}})
expect.equal({nim.decide(function(n) return nim.exists(function(a, b) return n + 4 == 3 * a + 5 * b end) end)}, {false, {0}})
expect.equal(nim.decide(function(n) return nim.exists(function(a, b) return n + 8 == 3 * a + 5 * b end) end), true)
expect.equal(nim.decide(function() return nim.exists(function(x) return nim.all(function(y) return y <= x end) end) end), false)
expect.equal(nim.decide(function(x, y) return x + y == bit.bxor(x, y) + 2 * bit.band(x, y) end), true)
expect.equal(nim.decide(function(x, y) return bit.bor(x, y) - bit.band(x, y) == bit.bxor(y, x, 0) end), true)
expect.equal(nim.decide(function(x) return bit.lshift(bit.rshift(x, 2), 2) + bit.band(x, 3) == x end), true)
expect.equal(wythoff:check(function(x) return x % 100 < 100 end, {time = 1}), true)

-- Sets of a proof: the published Beatty form, and the moves that can be added, for which Walnut finds 26 states.
expect.equal(nim.decide(function(x, y)
  return wythoff:holds{x, y} == nim.exists(function(n)
    local a, b = phi:pair(n)
    return x == a and y == b or x == b and y == a
  end)
end), true)
local addable = nim.set(function(i, j)
  return not nim.exists(function(x, y) return wythoff:holds{x, y} and wythoff:holds{x + i, y + j} end)
end)
expect.equal({addable.states, addable.numeration, addable:holds{1, 3}, addable:holds{1, 2}, addable:holds{-1, 3}},
  {26, "Zeckendorf", true, false, false})
expect.equal(nim.set(function(x, y) return wythoff:holds{x - 1, y - 2} end):list(4), {{1, 2}, {2, 4}, {3, 3}})

local root13 = beatty("(sqrt(13)-1)/2")
local function is_a(s) return nim.exists(function(n) return root13:pair(n) == s + 1 end) end
local shifts = {}
for i, s in ipairs(nim.set(function(s) return not is_a(s) and is_a(s + 5) end):list(300)) do shifts[i] = s[1] end
expect.equal(shifts, root13:shifts(5, 300))

-- Counting: n pairs have floor(n*phi) + n <= 10^18, for n = floor((10^18 + 1)/phi^2).
expect.equal(big(wythoff:count("1000000000000000000")), big(bigint("381966011250105152") * 2 + 1))
expect.equal({wythoff:count{3, 100}, wythoff:sum(5), wythoff:list{3, 4}}, {4, 22, {{0, 0}, {1, 2}, {2, 1}}})
expect.equal(big(nim.set(function(x) return x >= 0 end):sum(bigint(10) ^ 30)), big(bigint(10) ^ 29 * 5 * (bigint(10) ^ 30 + 1)))
expect.error(function() addable:list(1e9) end, "memory")
expect.error(function() addable:count{1, 2, 3} end, "got 3 numbers, but the set is about 2")

-- A linear set suits every numeration, and others do not mix.
local halves, xor = nim.set(function(x, y) return y == 2 * x end), nim.set(function(x, y) return bit.bxor(x, y) == 100 end)
expect.equal(nim.set(function(x, y) return halves:holds{x, y} and wythoff:holds{x, y} end):describe(), "only (0, 0) and (1, 2)")
expect.equal(nim.set(function(x) return x % 3 == 0 end, "Q(3,2)").numeration, "Q(3,2)")
expect.error(function() nim.decide(function(x, y) return xor:holds{x, y} ~= wythoff:holds{x, y} end) end, "base 2", "Zeckendorf")
expect.error(function() nim.set(function(x, y) return bit.bxor(x, y) == x end, 3) end, "bit.bxor needs base 2", "base 3")

-- What cannot be read exactly is refused.
local function refused(f, ...) expect.error(function() nim.decide(f) end, ...) end
local root7 = beatty("sqrt(7)/2")
refused(function(x, y) return x * y > 0 end, "product")
refused(function(...) return ... end, "named parameter")
refused(function(x) return nim.exists(function(y) return y - x end) end, "true or false")
refused(function(x, y) return bit.bxor(x - 1, y) >= 0 end, "negative")
refused(function(x) return wythoff:holds{x} end, "2 entries")
refused(function(x) return wythoff:holds(x, x) end, "in one list")
refused(function(n) return root7:pair(n) > n end, "no numeration")
refused(function(x) local seen = false; nim.exists(function(y) seen = y > x end); return seen end, "assigns to seen")
refused(function(x) local seen = {}; nim.exists(function(y) seen[1] = y > x end); return seen[1] end, "did not make")
local function wide(x, y, z) return 1021 * x < 1019 * y + 997 * z end
expect.error(function() nim.set(wide, {numeration = "Tribonacci", time = 0.02}) end, "no answer after 20ms")

-- Claims are checked without guessing, and a false one is wrong at the position that is given.
local delete = nim.rules{heaps = {5, 8}, options = function(g, emit)
  for _, heap in ipairs(g.heaps) do
    for left = 0, heap - 1 do emit(left, heap - 1 - left) end
  end
end}
expect.equal(delete:prove{claim = function(x, y) return x % 2 == 0 and y % 2 == 0 end}.states, 2)
expect.equal(nim.rules("r_wythoff"):prove{claim = wythoff}.states, 7)
expect.equal(nim.rules{heaps = {1, 1}}:prove{claim = function(x, y) return bit.bxor(x, y) == 5 end, value = 5}.numeration, "base 2")
expect.equal({nim.rules("nim"):prove{claim = function(a, b, c) return bit.bxor(a, b, c) == 0 or a == 0 and b == 0 and c == 1e9 end}},
  {nil, "the claim is false: it has (0, 0, 1000000000), which does not belong", {0, 0, 1e9}})
for wrong = 1, 12 do
  local _, _, at = nim.rules("subtraction:1,3,4"):prove{claim = function(n) return (n % 7 == 0 or n % 7 == 2) ~= (n == wrong) end}
  expect.equal(at, {wrong})
end
expect.equal(select(3, nim.rules("fibonacci"):prove{claim = function(n) return n <= 3 end}), {5})
expect.error(function() nim.rules("nim"):prove{claim = halves} end, "about 2 heaps")

-- The relation is the moves that the rules list.
local welter = nim.rules("welter"):with{heaps = {1, 2, 3}}
for _, case in ipairs{{delete, {4, 6}}, {welter, {1, 4, 6}}, {nim.rules("r_wythoff"), {3, 5}}} do
  local rules, heaps = unpack(case)
  local relation, listed, count = rules:relation(), {}, 0
  for _, move in ipairs(nim.new{rules = rules, heaps = heaps}:moves()) do listed[table.concat(move.to, " ")] = true end
  for _, move in ipairs(relation:list(6)) do
    if table.concat(move, " ", 1, #heaps) == table.concat(heaps, " ") then
      count = count + 1
      assert(listed[table.concat(move, " ", #heaps + 1)])
    end
  end
  for _ in pairs(listed) do count = count - 1 end
  expect.equal(count, 0)
end

-- Seeded random sentences with bounded quantifiers: the text is read as a set, and run with loops for the quantifiers.
math.randomseed(23)
local function pick(list) return list[math.random(#list)] end
local function term(names)
  local a, b, c = pick(names), pick(names), math.random(2, 4)
  return (pick{"A", "A", "A + C", "A + B", "C * A", "math.floor(A / C)", "A % C", "math.abs(A - B)",
    "bit.bxor(A, B)", "bit.band(A, B + 1)", "bit.bor(A, C)"}
    :gsub("%u", {A = a, B = b, C = c}))
end
local function sentence(names, depth)
  local kind = depth == 0 and math.random(3) or math.random(4, 8)
  if kind == 1 then return ("halves:holds{%s - 1, %s}"):format(term(names), term(names)) end
  if kind <= 3 then return term(names) .. pick{" < ", " <= ", " == ", " ~= "} .. term(names) end
  if kind <= 6 then
    local connective = pick{"and", "or", "==", "and not"}
    return ("(%s) %s (%s)"):format(sentence(names, depth - 1), connective, sentence(names, math.random(0, depth - 1)))
  end
  local name = "v" .. depth
  local form = kind == 7 and "exists(function(%s) return %s <= %s and (%s) end)" or "all(function(%s) return %s > %s or (%s) end)"
  return form:format(name, name, pick(names), sentence({name, unpack(names)}, depth - 1))
end
local size, mixed = 7, 0
local function looping(decisive)
  return function(f)
    for n = 0, size do
      if f(n) == decisive then return decisive end
    end
    return not decisive
  end
end
for _ = 1, 60 do
  local text = sentence({"x", "y"}, 3)
  local make = assert(loadstring("local exists, all, halves = ... return function(x, y) return " .. text .. " end"))
  local set, run, want = nim.set(make(nim.exists, nim.all, halves)), make(looping(true), looping(false), halves), {}
  for x = 0, size do
    for y = 0, size do
      if run(x, y) then want[#want + 1] = {x, y} end
    end
  end
  local ok = pcall(expect.equal, set:list(size), want)
  assert(ok, text)
  if #want > 0 and #want < (size + 1) ^ 2 then mixed = mixed + 1 end
end
assert(mixed >= 25, "too few sentences were sometimes true and sometimes false")
