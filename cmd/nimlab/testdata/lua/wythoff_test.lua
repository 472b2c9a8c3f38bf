local expect = require "expect"

local function lost(rules, misere, text)
  local want = expect.positions(text)
  local last = want[#want]
  expect.equal(nim.rules(rules):with{misere = misere}:p_positions(last, {sorted = true}), want)
end

lost("wythoff", false, "(0,0) (1,2) (3,5) (4,7) (6,10) (8,13)") -- OEIS A000201, A001950
lost("wythoff", true, "(0,1) (2,2) (3,5) (4,7) (6,10) (8,13)")
lost("a_wythoff:2", false, "(0,0) (1,3) (2,6) (4,10) (5,13) (7,17)") -- OEIS A001951, A001952
lost("st_wythoff:2,2", false, "(0,0) (1,4) (2,8) (3,12) (5,18) (6,22)") -- OEIS A045671, A045672
lost("beatty:sqrt(2)", false, "(0,0) (1,3) (2,6) (4,10) (5,13) (7,17)")

local wythoff, e_wythoff = nim.rules("wythoff"), nim.rules("e_wythoff")
for n, value in pairs(expect.numbers("0 2 1 6 7 8 3 5 4 16 14 15 10 9 11 20", 0)) do -- OEIS A047708
  expect.equal(wythoff:grundy{n, n}, value)
end
expect.equal(wythoff:outcome{165580140, 267914295}, "loss")
expect.equal(wythoff:outcome{165580141, 267914296}, "win") -- what floating point would call lost
expect.equal({e_wythoff:grundy{20, 30}, e_wythoff:values{2, 9}[2]}, {50, expect.numbers("2 0 3 5 1 6 8 4 9 11", 0)})
expect.equal(e_wythoff:with_value(1, {9, 9}, {sorted = true}), expect.positions "(0,1) (2,4) (3,6) (5,9)")
local n_heaps = nim.new{rules = "n_wythoff", heaps = {3, 3, 3}}
expect.equal({(n_heaps:legal{to = {2, 1, 0}}), (n_heaps:legal{to = {2, 2, 2}})}, {true, false})

-- Each game is won from 10^15: by a proof or, for the last, by its formula.
for _, name in ipairs{"wythoff", "r_wythoff", "e_wythoff", "a_wythoff:1", "a_wythoff:3", "a_wythoff:40"} do
  local rules, a = nim.rules(name), tonumber(name:match("%d+")) or 1
  local b = beatty(("(2 - %d + sqrt(%d)) / 2"):format(a, a * a + 4))
  local function is_pair(heaps)
    local x, y = math.min(unpack(heaps)), math.max(unpack(heaps))
    return (y - x) % a == 0 and b:pair((y - x) / a) == x
  end
  assert(rules:check(function(...) return is_pair{...} end, {45, 45}))
  for _ = 1, 15 do
    local x, y = b:pair(math.random(1e13))
    local starts = {{math.random(4e15), math.random(4e15)}, {y, x + math.random(9)}, {x, y - math.random(9)}}
    for _, heaps in ipairs(starts) do
      assert(is_pair(nim.new{rules = rules, heaps = heaps}:best().to))
    end
    expect.equal(rules:outcome{y, x}, "loss")
  end
end

local phi = beatty("phi")
expect.equal(phi:word(24), "abaababaabaababaababaaba") -- OEIS A003849
expect.equal((phi:pair("1" .. ("0"):rep(30))), bigint("1618033988749894848204586834365"))
expect.equal({type((phi:pair(5e15))), type(select(2, phi:pair(5e15)))}, {"number", "userdata"})
expect.equal({beatty("sqrt(99)/5"):witness(120, 1)}, {{5956, 5896}, {5836, 5895}})
expect.equal({phi:witness(1, 1), phi:admits(0, 5)}, {nil, true})
local forbidden = {}
for j = 0, 19 do
  if not phi:admits(bigint(10)^30, 3 * bigint(10)^30 + j) then forbidden[#forbidden + 1] = j end
end
expect.equal(forbidden, {1, 4, 7, 9, 12, 14, 17})
local x, y = phi:pair(bigint(10)^1000)
expect.equal({phi:admits(x, y), phi:admits(x, x)}, {false, true})
expect.error(function() beatty("1.414"):pair(1e6) end, "more digits")
expect.error(function() beatty(math.sqrt(2)) end, "rational")
