local expect = require "expect"

local function targets(g)
  local list = {}
  for i, move in ipairs(g:moves()) do list[i] = move.to end
  return list
end

-- Each test runs on a function that is native, and on one that is not.
local function native(f) return f end
local function interpreted(f)
  return function(...) return f(select(#("a" .. ""), ...)) end
end

for _, way in ipairs{native, interpreted} do
  local function game(options) return nim.new{heaps = {3, 4}, options = way(options)} end

  -- emit takes heaps, a list or a move, and a list may be returned as well.
  local g = game(function(view, emit)
    if view.tokens < 7 then return end
    local to = view.heaps
    emit(0, 4)
    to[1] = 1
    emit(to)
    to[1] = 2
    emit(to)
    emit{heap = 2, count = 1}
    emit{to = {1, 1}, state = "late"}
    return {{to = {0, 0}}}
  end)
  expect.equal(targets(g), {{0, 4}, {1, 4}, {2, 4}, {3, 3}, {1, 1}, {0, 0}})
  expect.equal(g:moves()[5].state, "late")

  -- The function is stopped once its caller has an answer.
  g = game(function(_, emit)
    for left = 0, math.huge do emit(left, 0) end
  end)
  expect.equal(#g:moves(3), 3)

  -- A move that the interpreter must make up for is neither lost nor given twice.
  g = game(function(view, emit)
    if view.tokens < 7 then return end
    emit(1, 1)
    emit("2" + 0, 1)
    emit(3, 1)
  end)
  expect.equal(targets(g), {{1, 1}, {2, 1}, {3, 1}})

  local function refused(options, message)
    expect.error(function() game(options):moves() end, "hooks_test.lua:", "emit: " .. message)
  end
  refused(function(_, emit) emit(1, -1) end, "heap 2: got -1, want a whole number, 0 or more")
  refused(function(_, emit) emit{1, 0.5} end, "item 2: got 0.5, want a whole number")
  refused(function(_, emit) emit() end, "a game needs at least one heap")
  refused(function(_, emit) emit({1}, 2) end, "too many arguments")
  refused(function(_, emit) emit{count = 9, heap = 1} end, "at (3, 4), a move takes 9 from a heap of 3")
end

local kept
nim.new{options = function(_, emit) kept = emit end}
expect.error(function() kept(1) end, "emit: it cannot be used after options has returned")

-- A hook sees what has changed since the rules were made.
local most, banned = 1, {}
local g = nim.new{tokens = 9, moves = "any", allow = function(_, move)
  return move.count <= math.min(most, 5) and not banned[move.count]
end}
expect.equal(#g:moves(), 1)
most = 7
expect.equal(#g:moves(), 5)
banned[2] = true
expect.equal(#g:moves(), 4)
local min = math.min
rawset(math, "min", math.max)
expect.equal(#g:moves(), 6)
rawset(math, "min", min)

g = nim.new{heaps = {3, 3}, vectors = function(x, y) return x == y and x <= most - 6 end}
expect.equal(#g:moves(), 1)
most = 8
expect.equal(#g:moves(), 2)

expect.error(function() nim.new{allow = function(view) return view % 4 == 0 end} end, "its number of tokens is g.tokens")

-- The second parameter of options is emit, whatever its name.
for _, slow in ipairs{"", 'local _ = "" .. ""'} do
  local function outcome(source) return nim.new{tokens = 9, options = assert(loadstring(source:format(slow)))()}:outcome() end
  expect.equal(outcome [[local function step(n, to) if n > 0 then to(n - 1) end return {} end
    return function(g, add) %s return step(g.tokens, add) end]], "win")
  expect.equal(outcome "return function(g, add) %s if g.tokens > 0 then add(g.tokens - 1) end return {} end", "win")
  expect.equal(outcome [[local function step(n, add) if n > 0 then add(n - 1) end end
    return function(g, offer) %s step(g.tokens, offer) end]], "win")
end

-- Gives a function that finds a position's Grundy value and remoteness by their definitions.
local function plain_solver(moves)
  local known = {}
  local function solve(heaps)
    local key, seen = table.concat(heaps, " "), {}
    if known[key] then return known[key] end
    local here = {value = 0, remoteness = 0}
    local quickest
    moves(heaps, function(...)
      local after = solve{...}
      seen[after.value], here.remoteness = true, math.max(here.remoteness, after.remoteness + 1)
      if after.value == 0 then quickest = math.min(quickest or math.huge, after.remoteness + 1) end
    end)
    while seen[here.value] do here.value = here.value + 1 end
    here.remoteness = quickest or here.remoteness
    known[key] = here
    return here
  end
  return solve
end

local function compare(keys, corner, solve)
  expect.equal(nim.rules(keys):grundy(corner), solve(corner).value)
  expect.equal(nim.new{rules = keys, heaps = corner}:remoteness(), solve(corner).remoteness)
  expect.equal({nim.rules(keys):check(function(...) return solve{...}.value end, corner)}, {true})
  expect.equal({nim.rules(keys):check(function(...) return solve{...}.value == 0 end, corner)}, {true})
end

-- The search skips moves that cannot matter, whether they are emitted or pass a test of vectors.
math.randomseed(12)
for _ = 1, 6 do
  local p, q, largest = math.random(3, 7), math.random(3, 7), 13
  local function moves(heaps, emit)
    local a, b, c = heaps[1], heaps[2], heaps[3]
    for left = 0, a - 1 do
      if (left + b * c) % p > 0 then emit(left, b, (c + left) % q == 0 and 0 or c) end
    end
    if b > 0 and c < largest then emit(a, b - 1, c + (a + b) % 2) end -- which may take nothing
    if c > 1 then emit(a, b, c - 2) end
  end
  compare({heaps = {1, 1, 1}, options = function(view, emit) moves(view.heaps, emit) end}, {largest, largest, largest},
    plain_solver(moves))

  local function test(x, y) return (x * x + y) % p == 1 end
  local function allow(view, move) return (move.to[1] * view.heaps[2]) % q ~= 1 end
  compare({heaps = {1, 1}, vectors = test, allow = allow}, {largest, 2 * largest}, plain_solver(function(heaps, emit)
    for x = 0, heaps[1] do
      for y = 0, heaps[2] do
        local to = {heaps[1] - x, heaps[2] - y}
        if test(x, y) and allow({heaps = heaps}, {to = to}) then emit(unpack(to)) end
      end
    end
  end))
end
