local expect = require "expect"

-- Proves some rules, and then that the set is the published one.
local function proves(rules, claim)
  local proof = assert(nim.rules(rules):prove())
  expect.equal({proof:equals(nim.set(claim))}, {true})
end

local no_repeat = {moves = {1, 2, 3}, allow = function(g, move) return not g.last or move.count ~= g.last.count end}
local by_parity = {moves = function(heap) return heap % 2 == 0 and {1, 2} or {1, 3} end}
proves(no_repeat, function(n) return n % 4 == 0 end)
proves(by_parity, function(n) return n % 4 == 0 end)
proves("left_right", function(n) return n >= 12 or n % 3 == 0 or n == 7 or n == 10 end) -- the classes P and R
expect.equal(nim.rules("fibonacci"):prove():list(30), {{0}, {1}, {2}, {3}, {5}, {8}, {13}, {21}})

-- Abuku and Suetsugu's Delete Nim, and Dufour and Heubach's Circular Nim on four heaps.
proves({heaps = {5, 8}, options = function(g, emit)
  for _, heap in ipairs(g.heaps) do
    for left = 0, heap - 1 do emit(left, heap - 1 - left) end
  end
end}, function(a, b) return a % 2 == 0 and b % 2 == 0 end)
proves({heaps = {3, 3, 3, 3}, vectors = function(a, b, c, d) return (a == 0 or c == 0) and (b == 0 or d == 0) end},
  function(a, b, c, d) return a == c and b == d end)
proves({heaps = {1, 1, 1, 1, 1}}, function(a, b, c, d, e) return bit.bxor(a, b, c, d, e) == 0 end)
expect.equal(nim.rules("bridge:powers"):prove():equals(nim.rules("bridge:1"):prove{numeration = 2}), true)

-- Fokkink and Rust's Splythoff.
local splythoff = nim.rules{heaps = {10, 14}, moves = "any", rays = {{1, 1}}, options = function(g, emit)
  local rest = math.abs(g.heaps[1] - g.heaps[2])
  for left = 1, math.min(unpack(g.heaps)) > 0 and rest - 1 or 0 do emit(left, rest - left) end
end}:prove()
expect.equal({splythoff.numeration, splythoff:holds{4, 8}, splythoff:holds{7, 13}, splythoff:holds{4, 7}},
  {"Tribonacci", true, true, false})

-- A period is a proof, with splits too. Kayles repeats 4 1 2 8 1 4 7 2 1 8 2 7 from heap 72 (Guy and Smith, 1956).
local far = nim.rules("subtraction:1,3,1000")
local far_lost = far:prove()
for n = 0, 5000, 7 do expect.equal(far_lost:holds{n}, far:grundy(n) == 0) end
local sevens = nim.rules("kayles"):prove{value = 7}
expect.equal(nim.decide(function(n) return n < 72 or sevens:holds{n} == (n % 12 == 6 or n % 12 == 11) end), true)
expect.error(function() sevens:move{100} end, "split")

-- Each is played perfectly where no search could go: the best move leaves a loss, whatever the reply.
for _, rules in ipairs{no_repeat, by_parity, "even_wins", "fibonacci", "left_right"} do
  local g = nim.new{rules = nim.rules(rules), tokens = 1e15 + 1}
  for _ = 1, 6 do
    local won = g:outcome() == "win"
    g:take(won and g:best() or g:moves(1)[1])
    expect.equal(g:outcome(), won and "loss" or "win")
  end
end

-- The advice of a refusal works.
local function cutting(fresh)
  return {heaps = {2, 2}, options = function(g, emit)
    for row, length in ipairs(g.heaps) do
      local kept = g.heaps
      for left = length - 1, row == 1 and 1 or 0, -1 do
        local to = fresh and g.heaps or kept
        for later = row, 2 do to[later] = math.min(to[later], left) end
        emit(to)
      end
    end
  end}
end
expect.error(function() assert(nim.rules(cutting(false)):prove()) end, "earlier rounds", "inside the loop")
expect.equal(nim.rules(cutting(true)):prove():check(function(a, b) return a < 2 or b == a - 1 end), true) -- Chomp on two rows
expect.error(function() assert(nim.rules{moves = {1, 2}, points = "taken"}:prove()) end, "let a judge compare g.taken")
local by_points = nim.rules{moves = {1, 2}, points = "taken"}
local by_judge = nim.rules{moves = {1, 2}, judge = function(g)
  if not g:can_move() then return g.taken[1] == g.taken[2] and "draw" or g.taken[1] > g.taken[2] and 1 or 2 end
end}
local lost = assert(by_judge:prove())
for n = 0, 30 do expect.equal(lost:holds{n}, by_points:outcome(n) == "loss") end
