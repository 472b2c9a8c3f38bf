-- A hook's answers depend on what it reads, and on nothing else.
local expect = require "expect"

-- Each test runs on a function that is native, and on one that is not.
local function native(f) return f end
local function interpreted(f)
  return function(...) return f(select(#("a" .. ""), ...)) end
end

local function upto(most) local list = {} for i = 1, most do list[i] = i end return list end

for _, way in ipairs{native, interpreted} do
  -- Nobody may move twice running in one part. From 2 + 1 the second player always has a reply.
  local function part(n)
    return {tokens = n, moves = {1, 2}, allow = way(function(g) return not g.last or g.last.player ~= g.turn end)}
  end
  expect.equal(nim.new{sum = {part(2), part(1)}}:outcome(), "loss")
  expect.equal(#nim.new{sum = {part(2), part(1)}}:after{to = {1, 1}}:after{to = {1, 0}}:moves(), 0)

  -- Two games that differ only in the part of their last move.
  local sum = nim.new{sum = {"wythoff", "wythoff"}, heaps = {2, 2, 3, 3},
    allow = way(function(g, m) return not g.last or m.part ~= g.last.part end)}
  local x = sum:after{to = {1, 1, 3, 3}}:after{to = {1, 1, 2, 2}}
  local y = sum:after{to = {2, 2, 2, 2}}:after{to = {1, 1, 2, 2}}
  expect.equal({x:outcome(), y:outcome(), x:key() == y:key()}, {"loss", "win", false})

  -- Taking 1 to k, a heap of 3 is lost for k = 2 and won for k = 3. Each kind of hook learns k in each way.
  local most, config, list, nested, get = 2, {}, {}, {}, nil
  local source = nim.new(2)
  local ways_to_keep = {
    {function() return most end, function(k) most = k end},
    {function() return _G.MOST end, function(k) _G.MOST = k end},
    {function() return config.limits.most end, function(k) config.limits = {most = k} end},
    {function() return #list end, function(k) while #list < k do table.insert(list, 0) end list[k + 1] = nil end},
    {function() return nested[1][1] end, function(k) nested[1] = nested[1] or {} nested[1][1] = k end},
    {function() return get() end, function(k) get = k == 2 and function() return 2 end or function() return 3 end end},
    {function() return nested.most end, function(k) setmetatable(nested, {__index = {most = k}}) end},
    {function() return 5 - source.tokens end, function(k) if k == 2 then source = nim.new(3) else source:take(1) end end},
  }
  for _, keeping in ipairs(ways_to_keep) do
    local read, set = keeping[1], keeping[2]
    for key, hook in pairs{
      moves = function() return upto(read()) end,
      vectors = function(count) return count <= read() end,
      options = function(g, emit) for count = 1, math.min(read(), g.tokens) do emit(g.tokens - count) end end,
      allow = function(_, move) return move.count <= read() end,
    } do
      set(2)
      local keys = {tokens = 3, [key] = way(hook)}
      local r = nim.rules(keys)
      local in_sum = nim.rules{sum = {r, {tokens = 0}}}
      local before = nim.new(r):key()
      expect.equal({r:outcome(3), in_sum:outcome{3, 0}, nim.new(r):key()}, {"loss", "loss", before})
      set(3)
      expect.equal({r:outcome(3), in_sum:outcome{3, 0}}, {"win", "win"})
      assert(nim.new(r):key() ~= before and nim.new(keys):key() ~= before)
    end
  end

  -- A field that a move does not have is an error, but one that it may lack is nil.
  local function allowing(allow) return nim.new{tokens = 5, allow = way(allow)}:after(1):moves() end
  expect.error(function() allowing(function(_, move) return move.amount ~= 2 end) end, 'a move has no field "amount"', "count")
  expect.error(function() allowing(function(g) return not g.last or g.last.cont ~= 2 end) end, 'did you mean "count"')
  expect.error(function() allowing(function(_, move) return move.player == 1 end) end, "g.turn")
  expect.equal(#allowing(function(g, move) return not (move.part or move.state or g.last and g.last.part) end), 3)
  expect.error(function() allowing(loadstring "return function() return True end"()) end, "True is not defined; Lua writes true")
end

expect.error(loadstring "nim.rules{misere = True}", "True is not defined; Lua writes true")
expect.error(loadstring "return False", "False is not defined; Lua writes false")
expect.equal(setfenv(loadstring "return True", {True = 1})(), 1)

-- pairs finds every field of the last move, and the solver knows that it has been read.
local seen = {}
local walked = nim.new{tokens = 4, allow = function(g)
  for field, value in pairs(g.last or {}) do seen[field] = value end
  return true
end}:after(2)
expect.equal(seen, {count = 2, heap = 1, to = {2}, player = 1})
expect.error(function() walked:grundy() end, "Grundy")

-- A loaded opponent's memo does not outlive a change.
local minimax, most = nim.opponent("minimax"), 2
local function limited() return nim.new{tokens = 7, moves = "any", allow = function(_, move) return move.count <= most end} end
expect.equal(minimax:choose(limited()).count, 1)
most = 3
expect.equal(minimax:choose(limited()).count, 3)

-- Counters and memos are the hooks' own, even where they share one: the tables and the keys stay.
local calls, memo = 0, {}
local function counted()
  return {tokens = 9, allow = function(g, move)
    calls = calls + 1
    memo[g.tokens] = memo[g.tokens] or {g.tokens % 3}
    return move.count ~= memo[g.tokens][1]
  end}
end
local first, second = nim.new(counted()), nim.new(counted())
local key, outcome = first:key(), first:outcome()
expect.equal(second:outcome(), outcome)
local so_far = calls
expect.equal({first:key(), first:outcome(), calls}, {key, outcome, so_far})

-- A large table that has not changed costs nothing to check, and one changed entry is found.
local allowed = upto(2e4)
local r = nim.rules{moves = function(heap) return {allowed[heap] and 1 or 2} end}
local outcomes = {}
for n = 1, 2e4 do outcomes[n] = r:outcome(2) end
allowed[2] = false
expect.equal({outcomes[2e4], r:outcome(2)}, {"loss", "win"})

-- A hook that remembers the order of its calls is refused, however it does so, and stays refused.
local previous, visited, last_heap, judged = nil, {}, 0, 0
local flip = coroutine.wrap(function() while true do coroutine.yield(1) coroutine.yield(2) end end)
for _, keys in ipairs{
  {allow = function(_, move) local ok = move.count ~= previous previous = move.count return ok end},
  {valid = function(heap) local new = not visited[heap] visited[heap] = true return new end},
  {moves = function() return {flip()} end},
  {judge = function(g) judged = g.tokens end, allow = function(_, move) return (judged + move.count) % 3 ~= 0 end},
  {options = function(g, emit) if g.tokens > 0 then emit(math.min(last_heap, g.tokens - 1)) end last_heap = g.tokens end},
} do
  local impure = nim.rules(keys)
  for _ = 1, 2 do expect.error(function() impure:p_positions(12) end, "hook_inputs_test.lua:", "two answers", "g.last") end
end

-- No source of chance is open to a hook.
local other, random = nim.new(), nim.opponent("random")
for _, chance in ipairs{
  math.random, os.clock, os.time, function() math.randomseed(1) end, function() other:random_move() end, function() other:playouts(1) end,
  function() random:choose(other) end, function() nim.match("random", "random") end,
} do
  expect.error(function() nim.new{allow = function() return chance() end} end, "rules cannot use")
end
expect.equal(#nim.new{allow = function(_, move) return nim.rules("misere"):outcome(move.count) == "win" end}:moves(), 2)
