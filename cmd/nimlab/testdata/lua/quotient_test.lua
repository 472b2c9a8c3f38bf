local expect = require "expect"

-- Kayles: Plambeck and Siegel, "Misère quotients for impartial games". The rules need not set misere.
local kayles = nim.rules("kayles")
local q = kayles:quotient()
expect.equal({q.order, #q.lost, q.period, q.preperiod, #q.generators}, {40, 9, 12, 71, 7})
expect.equal(kayles:outcome(4), "win") -- they still mean normal play
expect.equal({q:outcome(4), q:element(0), q:element{1, 1}, q:element{2, 1, 2}}, {"loss", "1", "1", "ab2"})
expect.equal(tostring(q), "quotient: 40 elements, period 12 from heap 71")

-- A smaller limit gives the smaller quotient, whatever was asked before.
local small = kayles:quotient(4)
expect.equal({small.order, small.heaps, small.period, small.stopped}, {6, 4})
expect.equal(small.relations, {"a2=1", "b3=b"})
expect.error(function() small:element{3, 5} end, "up to 4", "heap 5")
expect.error(function() kayles:quotient(-1) end, "limit")
expect.error(function() kayles:genus(3, 4) end, "in a list")
expect.error(function() kayles:genus(1e15) end, "memory")
for _, name in ipairs{"wythoff", "fibonacci"} do
  expect.error(function() nim.rules(name):quotient() end, "independent")
end

expect.equal({kayles:genus(5)}, {"4^146", false})
expect.equal({nim.rules("nim"):genus{8, 0}}, {"8^8(10)", true})

-- Huge heaps: a win has a move to a loss, and a loss has a move at all.
for _, code in ipairs{"0.77", "0.F5"} do
  for extra = 0, 12 do
    local g = nim.new{octal = code, misere = true, heaps = {1e15, 1e15 + extra}}
    assert(g:after(g:best()):outcome() ~= g:outcome())
  end
end

-- An allow hook that allows everything leaves the same game to search.
local function coins(heap) -- turn a coin, and at most two to its left
  local list = {}
  for a = 0, heap - 1 do
    for b = 0, math.max(a - 1, 0) do list[#list + 1] = {a, b} end
  end
  return list
end
for _, keys in ipairs{
  {octal = "0.07"}, {octal = "0.3F"}, {octal = "4.", unequal = true}, {moves = {2, 3}},
  {moves = "any", except = {2, 4}}, {moves = coins},
} do
  keys.misere = true
  local rules = nim.rules(keys)
  local bound = keys.moves == coins and 4 or 7
  local searched, partial = rules:with{allow = function() return true end}, rules:quotient(bound)
  for x = 1, bound do
    for y = x, bound do
      local want = searched:outcome{x, y}
      expect.equal({x, y, rules:outcome{x, y}, partial:outcome{x, y}}, {x, y, want, want})
    end
  end
end
