local expect = require "expect"

local g = nim.new()
expect.equal({g.heaps, g.tokens, g.turn, g.over, g.taken, g.history}, {{12}, 12, 1, false, {0, 0}, {}})
expect.equal({g.winner, g.reason, g.last, g.state}, {})
assert(nim.take(g, 2) == g)
expect.equal(g:take(3).last, {count = 3, heap = 1, to = {7}, player = 2})
expect.equal({#g.history, g.history[1].player, g.taken, g:after(1).tokens, g.tokens}, {2, 1, {2, 3}, 6, 7})
g.heaps[1] = 99
expect.equal(g.heaps, {7})
expect.error(function() g.tokens = 1 end, "read-only")
expect.error(function() return g.token end, 'did you mean "tokens"')
expect.error(function() g.take(1) end, "colon")
g:take(3):take(3):take(1)
expect.equal({g.over, g.winner, g.turn, g:outcome(), g:moves(), g:can_move(), g:best()}, {true, 1, 2, "loss", {}, false})
expect.error(function() g:take(1) end, "the game is over")

-- A refusal says what is legal, and changes nothing.
g = nim.new{heaps = {3, 4, 5}}
for _, count in ipairs{0, -1, 1.5, 6, "2", 2^53} do
  for heap = 0, 3 do
    expect.error(function() nim.take(g, count, heap > 0 and heap or nil) end, "nim.take")
    expect.equal((g:legal(count, heap > 0 and heap or nil)), false)
  end
end
expect.error(function() g:take(4, 1) end, "1, 2 or 3 tokens from heap A, not 4")
expect.error(function() g:take(1, 4) end, "no heap 4")
expect.error(function() g:take(4) end, "several moves: b4; c4")
expect.error(function() g:take{cuont = 1} end, 'did you mean "count"')
expect.error(function() g:take() end, "want a move")
expect.equal({g.heaps, g.turn}, {{3, 4, 5}, 1})
expect.equal({g:after(5).heaps, g:after{to = {3, 0, 5}}.last.heap, #g:moves(), #g:moves(2)}, {{3, 4, 0}, 2, 12, 2})

-- Bouton
expect.equal(nim.new{heaps = {1, 1, 2}}:best().to, {1, 1, 0})
expect.equal(nim.new{heaps = {1, 1, 2}, misere = true}:best().to, {1, 1, 1})

-- Huge heaps are never listed.
expect.equal(nim.new(1e15 + 2):best().count, 2)
expect.equal(nim.new{tokens = 1e15 + 2, misere = true}:best().count, 1)
expect.equal(nim.new{heaps = {2^50, 2^50 + 5}}:winning_moves(), {{count = 5, heap = 2, to = {2^50, 2^50}}})
expect.equal(nim.new{heaps = {2^50, 2^50}}:take(2^49, 2).heaps, {2^50, 2^49})
expect.equal(nim.new{rules = "kayles", tokens = 1e15}:take{to = {1e15 - 6, 5}}.heaps, {5, 1e15 - 6})
expect.equal(nim.new{rules = "st_wythoff", heaps = {1e15, 1e15}}:take{to = {1e14, 0}}.last.count, 19e14)
local halving = nim.new{tokens = 2^50, moves = function(heap) return {math.ceil(heap / 2)} end}
expect.equal({halving:outcome(), halving.rules:with{misere = true}:outcome(2^50)}, {"win", "loss"}) -- it lasts 51 moves
expect.equal(nim.new{tokens = 200000, moves = {1}, judge = function() end}:outcome(), "loss")

-- Splits, and moves that are one.
g = nim.new{octal = "0.77", heaps = {9, 5}}
expect.equal(g:after{heap = 2, count = 1}.heaps, {9, 4})
expect.equal(g:after{to = {9, 1, 3}}.last, {count = 1, heap = 2, to = {9, 1, 3}, player = 1})
expect.equal(#nim.new{heaps = {2, 2}, moves = "any", rays = {{1, 0}, {1, 1}}, vectors = {{2, 2}}}:moves(), 6)
expect.equal(#nim.new{tokens = 4, moves = function() return {4, {}, {0, 3}, 1, 9} end}:moves(), 2)

-- Keys tell apart what may go on differently, and only that where no hook can look.
local function keys_equal(a, b) return a:key() == b:key() end
assert(keys_equal(nim.new():after(1):after(3), nim.new():after(2):after(2)))
assert(not keys_equal(nim.new(5), nim.new{tokens = 5, misere = true}))
assert(not keys_equal(nim.new(5), nim.new{tokens = 5, turn = 2}))
g = nim.new{rules = "fibonacci"}
assert(not keys_equal(g:after(2):after(3), g:after(3):after(2)))
assert(keys_equal(g, nim.new{rules = "fibonacci"}))

expect.error(function() nim.new(2^53) end, "2^53")
expect.error(function() nim.new{heaps = {2^52, 2^52}} end, "2^53")
expect.error(function() nim.new(3, 4) end, "heaps = {3, 4, 5}")
expect.error(function() nim.new{heaps = {1, nil, 3}} end, "item 2")
expect.error(function() nim.new{heaps = fusc.range(1, 1001), allow = function() return true end} end, "limit of 1000")
expect.error(function() nim.new{turn = 3} end, "1 or 2")
