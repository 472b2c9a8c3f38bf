-- Boards: the rows that g:board() gives, and that they change nothing else.

local expect = require "expect"

local function texts(g)
  local lines = {}
  for i, row in ipairs(g:board()) do
    local cells = {}
    for j, cell in ipairs(row) do cells[j] = cell.text .. (cell.move and "*" or "") end
    lines[i] = table.concat(cells, " ")
  end
  return table.concat(lines, "/")
end

-- Without a board, a token takes itself and those to its right.
expect.equal(texts(nim.new(5)), "● ● ●* ●* ●*")
expect.equal(nim.new(5):board()[1][3].move.count, 3)
expect.equal(texts(nim.new{heaps = {1, 0, 2}, moves = "any"}), "●*//●* ●*")
local huge = nim.new(1e15):board()[1]
expect.equal({#huge, huge[30].text, huge[29].move.count}, {30, "…", 1})

-- A cell is a string or a table, and keeps its move only where that is legal.
local function board(g)
  return {{"a", {text = "b", move = 1}, {text = "c", move = 9}}, {{text = 7, move = {to = {g.tokens - 2}}}, {text = "d", move = false}}}
end
expect.equal(texts(nim.new{tokens = 5, board = board}), "a b* c/7* d")
expect.equal(texts(nim.new{tokens = 5, board = board, judge = function() return 1 end}), "a b c/7 d")
expect.equal(texts(nim.new{tokens = 2, board = function() end}), "●* ●*")
expect.equal(texts(nim.new{rules = "chomp", heaps = {2, 1}, board = false}), "● ●*/●*")
expect.error(function() nim.new{board = function() return {"ab"} end}:board() end, "want a row: a list of cells")
expect.error(function() nim.new{board = function() return {{{txt = "a"}}} end}:board() end, 'did you mean "text"')

-- The parts of a sum bring their boards.
local sum = nim.new{sum = {{tokens = 2}, {rules = "chomp", heaps = {2, 1}}}}
expect.equal(texts(sum), "●* ●*/☠ ■*/■*")
expect.equal(sum:board()[3][1].move, {to = {2, 2, 0}, heap = 3, count = 1, part = 2})

-- Every legal move of a bundled game is on its board, in every position of a random game.
local function sorted(heaps)
  table.sort(heaps)
  return table.concat(heaps, " ")
end
math.randomseed(1)
for _, name in ipairs{"chomp", "kayles", "dawson", "welter", "mock_turtles", "wythoff", "a_wythoff", "beatty:phi", "bridge:odd",
  "e_wythoff", "maharaja", "parity_wythoff", "r_wythoff", "st_wythoff", "kayles_and_wythoff"} do
  local g = nim.new{rules = name}
  assert(not texts(g):find("^●"), name)
  while not g.over do
    local drawn = {}
    for _, row in ipairs(g:board()) do
      for _, cell in ipairs(row) do
        if cell.move then drawn[sorted(g:after(cell.move).heaps)] = true end
      end
    end
    for _, move in ipairs(g:moves()) do assert(drawn[sorted(move.to)], name .. " " .. tostring(g)) end
    g:take(g:random_move())
  end
end
expect.equal(#nim.new{rules = "wythoff", heaps = {1e12, 3}}:board(), 2)

-- A board is only a picture, whatever it reads and however it fails.
local plain = nim.rules("wythoff"):with{board = false}
local drawn = plain:with{board = function(g) error(g.turn + g.taken[1]) end}
expect.equal(nim.new(drawn):key(), nim.new(plain):key())
expect.equal(drawn:outcome{1e15, 3}, "win") -- which needs the formula
expect.equal(drawn:grundy{3, 4}, 2)
expect.equal(nim.rules{octal = "0.77", board = board}:grundy(1e15), 1)
