local expect = require "expect"
local value = nim.value

-- Arithmetic, order and printing.
expect.equal(tostring(value{left = {0}, right = {value "*"}} + "^" + 0.5), "1/2^^")
expect.equal("it is " .. 1 - value "{1|0}", "it is {1|0}")
expect.equal(tostring(-value{left = {{left = {2}, right = {1}}}, right = {0}}), "{0|{-1|-2}}")
expect.equal({value "*" + "*" == value(0), value "^" > value(0), value "^" <= value "1/1024", value(1) < value(1)},
  {true, true, true, false})
expect.equal({value "*" <= value(0), value "*" >= value(0), value "*" == value(0)}, {false, false, false})
expect.equal({value(0):class(), value "^":class(), value "-1/2":class(), value "+-1":class()}, {"P", "L", "R", "N"})
expect.equal(value "{{5|3}|0}":mean() .. " " .. value "{{5|3}|0}":temperature(), "2 2")
expect.equal(tostring(value(2^-70)), "1/1180591620717411303424")
expect.error(function() value(1 / 3) end, "power of 2")
expect.error(function() value "1/3" end, "power of 2")
expect.error(function() value(1 / 0) end, "nim.value")
expect.error(function() value(0 / 0) end, "nim.value")
expect.error(function() value "{1|0" end, "the text ends")
expect.error(function() value{lft = {}} end, '"left"')
expect.error(function() local t = {} t.left = {t} value(t) end, "deep")

-- Domineering, with a heap of one token for each free cell. Left plays upright. The values are from Winning Ways, chapter 5.
local function domineering(rows, columns)
  local function dominoes(step)
    return {options = function(g, emit)
      for cell = 1, rows * columns - step do
        local to = g.heaps
        if to[cell] + to[cell + step] == 2 and (step == columns or cell % columns ~= 0) then
          to[cell], to[cell + step] = 0, 0
          emit(to)
        end
      end
    end}
  end
  local cells = {}
  for cell = 1, rows * columns do cells[cell] = 1 end
  return nim.new{heaps = cells, left = dominoes(columns), right = dominoes(1)}
end
for _, board in ipairs{{2, 2, "+-1"}, {2, 3, "{2|-1/2}"}, {3, 3, "+-1"}, {2, 4, "{{2|0}|0}"}, {2, 5, "1/2"}, {3, 4, "-3/2"}} do
  expect.equal(tostring(domineering(board[1], board[2]):value()), tostring(value(board[3])))
end
expect.equal(tostring(nim.new{sum = {domineering(2, 5), domineering(3, 4), {rules = "nim", heaps = {3, 1}}}}:value()), "-1*2")

-- An impartial game is a star, and a period answers at any size.
expect.equal(tostring(nim.rules("nim"):value{1e15, 1}), "*1000000000000001")
local alike = nim.rules{left = {moves = {1, 2}}, right = {moves = {1, 2}}}
expect.equal(tostring(alike:value{1e15, 2}), "*3")
expect.error(function() nim.rules{left = {moves = {1}}, right = {moves = {}}}:value(1e15) end, "no period", "memory")

-- Many heaps. If only Left can move, a heap is worth its tokens.
local spare, heaps = {left = {moves = {1}}, right = {moves = {}}}, {}
for i = 1, 1000 do heaps[i] = i end
expect.equal(tostring(nim.rules(spare):value(heaps)), "500500")
expect.equal(nim.rules(spare):class(heaps), "L")
local twenty = nim.new{rules = "left_right", heaps = {1, 2, 3, 4, 5, 6, 7, 1, 2, 3, 4, 5, 6, 7, 1, 2, 3, 4, 5, 6}}
expect.equal({twenty:outcome(), twenty:after(twenty:best()):outcome()}, {"win", "loss"})

for rules, key in pairs{misere = "misere", collect = "points", epstein = "loopy"} do
  expect.error(function() nim.rules(rules):value(2) end, "no canonical values", key)
end
local circle = nim.rules{left = {options = function(g, emit) emit(1 - g.tokens) end}, right = {moves = {}}}
expect.error(function() circle:value(1) end, "come back")
