-- Welter's game: Nim in which no two heaps may be equal, not even two empty ones.
return {
  about = "take any number from one heap, but no two heaps may be equal",
  heaps = {1, 5, 7, 10}, moves = "any", symmetric = true,

  ---@param ... integer the heaps
  ---@return boolean
  valid = function(...)
    local heaps = {...}
    for i = 2, #heaps do
      for earlier = 1, i - 1 do
        if heaps[earlier] == heaps[i] then return false end
      end
    end
    return true
  end,

  ---A strip of squares from 0 up, with a coin at each heap. It is drawn once for each coin,
  ---which may slide left to any empty square.
  ---@param g View
  ---@return Cell[][]?
  board = function(g)
    if #g.heaps > 100 or math.max(unpack(g.heaps)) >= 100 then return nil end
    local heaps, rows = g.heaps, {}
    for heap, square in ipairs(heaps) do
      local row = {}
      for to = 0, math.max(unpack(heaps)) do
        row[to + 1] = {text = "·", move = to < square and {heap = heap, count = square - to}}
      end
      for _, taken in ipairs(heaps) do row[taken + 1] = taken == square and "●" or "○" end
      rows[heap] = row
    end
    return rows
  end,
}
