-- Counts, very many heaps, and heaps from 2^53 up.
local expect = require "expect"
local nim_rules, kayles, wythoff = nim.rules("nim"), nim.rules("kayles"), nim.rules("wythoff")

-- Project Euler's problems 488 and 888 give or ask for these.
local welter, distinct = nim.rules("welter"), {heaps = 3, least = 1, sorted = true, total = true}
expect.equal({welter:count(7, distinct), welter:count(127, distinct)}, {42, 496062})
distinct.modulo = 1e9
expect.equal(welter:count("999999999999999999", distinct), 216737278)
local code = nim.rules("4.330300003")
expect.equal(code:count(12, {heaps = 4, least = 1, sorted = true}), 204)
expect.equal(code:count(124, {heaps = 9, least = 1, sorted = true}), 2259208528408)
expect.equal(code:count(12491249, {heaps = 1249, least = 1, sorted = true, modulo = 912491249}), 227429102)

-- Below a power of two, any heaps but the last leave it one size that loses.
expect.equal(nim_rules:count(bigint(2)^70 - 1, {heaps = 5}), bigint(2)^280)
expect.equal(wythoff:count(200), #wythoff:p_positions{200, 200})
expect.equal(kayles:count({30, 20}, {value = 3, sorted = true}), #kayles:with_value(3, {30, 20}, {sorted = true}))
expect.equal(nim.rules("misere"):count("4000000000000000000000"), bigint(10)^21)
expect.error(function() nim_rules:count(9, {modulo = 0}) end, "modulo")
expect.error(function() nim_rules:count({9, 9}, {heaps = 3}) end, "one bound")
expect.error(function() nim_rules:count(1e15, {heaps = 1e6}) end, "modulo some number")
expect.error(function() nim.rules("marienbad"):count(9, {value = 1}) end, "no Grundy values")
expect.error(function() nim.rules("grundy"):count(1e15) end, "too many positions")

-- A list that no table could hold comes from the proof.
expect.equal(wythoff:p_positions({9, 1e15}, {sorted = true}), wythoff:p_positions({9, 20}, {sorted = true}))

local googol = bigint(10)^100
expect.equal(nim_rules:grundy{googol, 5}, googol + 5)
expect.equal({nim_rules:grundy{googol, googol + 1}, nim_rules:outcome{2^52, 2^52, "0"}, nim_rules:grundy("7")}, {1, "loss", 7})
expect.equal(kayles:grundy(googol), kayles:values(76)[76])
expect.equal(wythoff:outcome{beatty("phi"):pair(googol)}, "loss")
expect.equal(nim.rules("welter"):grundy{googol, googol + 1}, 0)
expect.error(function() nim_rules:outcome(2^53) end, "string of digits")
expect.error(function() nim.rules("grundy"):outcome(googol) end, "no period is proved")
expect.error(function() welter:outcome{googol, googol} end, "valid refuses")

expect.equal({bit.bxor(googol, googol + 6), bit.band(7, googol + 5), bit.rshift(googol, 330)}, {6, 5, 4})
expect.equal({bit.bor(1, googol), bit.lshift(bigint(3), 70)}, {googol + 1, 3 * bigint(2)^70})
expect.error(function() bit.bxor(1, -googol) end, "0 or more")

-- Each size comes twice, but for the last.
local heaps = {}
for i = 1, 20001 do heaps[i] = 2 + math.floor((i - 1) / 2) end
for _, rules in ipairs{nim_rules, kayles, kayles:with{misere = true}, nim.rules{moves = "any", except = {2}}} do
  local g = nim.new{rules = rules, heaps = heaps}
  expect.equal(g:after(g:best()):outcome(), "loss")
  expect.equal(tostring(g), "game: (2, 2, 3, 3, 4, ..., 10002: 20001 heaps), player 1 to move")
end
expect.error(function() nim.new{rules = "nim_pass", heaps = heaps} end, "limit of 1000 for rules with options")
expect.error(function() nim.rules("0.07"):with{misere = true}:outcome(heaps) end, "too many to search")

-- Wythoff's (1, 2) can move to three positions that are Nim heaps of 1, 2 and 2.
expect.equal({wythoff:genus{1, 2}}, {"0^120", true})
expect.error(function() welter:genus{1, 1} end, "valid refuses")
expect.error(function() nim.rules("left_right"):genus(3) end, "must be impartial")
