local expect = require "expect"

local function starts(name, text)
  local want = expect.numbers(text, 0)
  expect.equal(nim.rules(name):values(#want), want)
end

starts("kayles", "0 1 2 3 1 4 3 2 1 4 2 6 4 1 2 7 1 4 3 2 1 4 6 7 4 1 2 8 5 4 7 2 1 8 6") -- OEIS A002186
starts("dawson", "0 1 1 2 0 3 1 1 0 3 3 2 2 4 0 5 2 2 3 3 0 1 1 3 0 2 1 1 0 4 5 2 7 4 0") -- OEIS A002187
starts("grundy", "0 0 0 1 0 2 1 0 2 1 0 2 1 3 2 1 3 2 4 3 0 4 3 0 4 3 0 4 1 2 3 1 2 4 1") -- OEIS A002188
starts("squares", "0 1 0 1 2 0 1 0 1 2 0 1 0 1 2 0 1 0 1 2 0 1 0 1 2 3 2 3 4 5 3 2 3 4 0") -- OEIS A014586
expect.equal(nim.rules("squares"):p_positions(44), expect.positions "(0)(2)(5)(7)(10)(12)(15)(17)(20)(22)(34)(39)(44)")

-- Periods and preperiods: Guy and Smith (1956), and Tomasz Czajka's tables.
for code, want in pairs{
  ["0.77"] = {12, 71}, [".137"] = {34, 52}, ["0.4"] = {34, 54}, ["4."] = {2, 1}, ["0.0330003"] = {5, 0},
  ["0.156"] = {349, 3479}, ["0.356"] = {142, 7315}, ["0.16"] = {149459, 105351}, ["0.127"] = {4, 46578},
} do
  expect.equal({nim.rules(code):period(1e6)}, want)
end

-- Kayles needs the heaps up to 2*71 + 2*12 + 2 - 1, even when more are known.
local kayles = nim.rules("kayles")
expect.equal({kayles:period(167)}, {12, 71})
expect.equal({kayles:period(166)}, {nil, "no period is proved by heap 166: the heaps so far do not meet the conditions of a theorem"})
for _, rules in ipairs{"grundy", "squares", "fibonacci"} do
  assert(select(2, nim.rules(rules):period(1000)):find("no theorem applies"))
end
expect.equal({nim.rules("nim"):period(10)}, {1, 0, 1})
expect.equal({nim.rules("misere"):period(100)}, {4, 0})
expect.equal({nim.rules("collect"):period(500)}, {8, 7})
expect.equal(nim.new{rules = "collect", tokens = 1e15}:margin(), nim.rules("collect"):values(8)[8])
expect.error(function() nim.rules("grundy"):grundy(1e15) end, "this table needs")

local g = nim.new{rules = kayles, heaps = {1e15, 77}}
for _ = 1, 20 do
  expect.equal(g:take(g:best()):outcome(), "loss")
  g:take(g:moves(1)[1])
end
expect.error(function() nim.new{rules = kayles, tokens = 1e15}:winning_moves() end, "list of moves needs")

expect.equal(kayles:with{misere = true}:p_positions(40), expect.positions "(1)(4)(9)(12)(20)")
expect.equal(nim.rules("misere"):values(2), {[0] = "win", "loss", "win"})

-- Lasker's values, Moore's rule, Euclid's golden ratio, and Whinihan's Fibonacci numbers.
assert(nim.rules("lasker"):check(function(n) return n > 0 and ({[0] = n - 1, n, n, n + 1})[n % 4] or 0 end, 200))
assert(nim.rules("moore", 2):check(function(...)
  for place = 0, 2 do
    local ones = 0
    for _, heap in ipairs{...} do ones = ones + bit.band(bit.rshift(heap, place), 1) end
    if ones % 3 ~= 0 then return false end
  end
  return true
end, {7, 7, 7, 7}))
assert(nim.rules("euclid"):check(function(x, y)
  return x * y == 0 or x ~= y and math.max(x, y) / math.min(x, y) < (1 + math.sqrt(5)) / 2
end, {30, 30}))
expect.equal(nim.rules("fibonacci"):p_positions(60), expect.positions "(0)(1)(2)(3)(5)(8)(13)(21)(34)(55)")
expect.equal(nim.new{rules = "fibonacci", tokens = 100}:best().count, 3)
expect.equal(nim.rules("fibonacci"):outcome(806515533049393), "loss")
expect.equal(nim.new{rules = "chomp", heaps = {9, 9}}:winning_moves()[1].to, {9, 8})

local nim2 = nim.rules("nim")
expect.equal(nim2:values{1, 2}, {[0] = {[0] = 0, 1, 2}, {[0] = 1, 0, 3}})
expect.equal(nim2:with_value(3, {3, 3}, {sorted = true}), {{0, 3}, {1, 2}})
expect.equal({nim2:check(function(x, y) return x + y end, {5, 5})}, {false, {1, 1}})
expect.error(function() nim2:check(function() end, 3) end, "returned nil")
expect.error(function() nim2:p_positions(3, {sort = true}) end, 'did you mean "sorted"')
expect.error(function() nim.rules("wythoff"):values(3) end, "length 2")

expect.equal({nim.period(kayles:values(400))}, {12, 71, 0})
expect.equal({nim.period{1, 2, 1, 2, 1}}, {2, 1, 0})
expect.equal({nim.period{5, 1, 4, 1, 5, 9, 2, 6, 7, 7, 7}}, {})
expect.equal({nim.mex{}, nim.mex{1, 2}, nim.mex{2, 0, 1, 1e15}}, {0, 0, 3})
