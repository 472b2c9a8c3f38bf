-- Chomp. The heaps are the rows of a chocolate bar, and the first square of the
-- first row is poisoned. Nobody may eat it, so whoever is left with it has lost.
-- In a real bar no row is longer than the one before. chomp:ragged allows any rows.
local params = require "params"

---@param ... integer the rows
---@return boolean
local function is_bar(...)
  local before = math.huge
  for _, row in ipairs{...} do
    if row > before then return false end
    before = row
  end
  return true
end

return {
  about = "cut a row short, and every later row to match; the first token must stay", heaps = {5, 5, 5},
  valid = not (... and params.word("kind", params.at_most(1, ...), {"ragged"})) and is_bar,

  ---@param g View
  ---@param emit Emit
  options = function(g, emit)
    for row, length in ipairs(g.heaps) do
      local to = g.heaps
      for left = length - 1, row == 1 and 1 or 0, -1 do
        for later = row, #to do to[later] = math.min(to[later], left) end
        emit(to)
      end
    end
  end,

  ---A bite takes a square, with all that lie below it and to its right.
  ---@param g View
  ---@return Cell[][]?
  board = function(g)
    if g.tokens > 2000 or #g.heaps > 100 then return nil end
    local rows = {}
    for row, length in ipairs(g.heaps) do
      rows[row] = {}
      for column = 1, length do
        local to = g.heaps
        for later = row, #to do to[later] = math.min(to[later], column - 1) end
        rows[row][column] = row == 1 and column == 1 and "☠" or {text = "■", move = {to = to}}
      end
    end
    return rows
  end,
}
