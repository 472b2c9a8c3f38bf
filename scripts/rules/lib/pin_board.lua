-- The board of a game in which each heap is a row of pins, and a move knocks out some neighbours.

---The heaps after a heap has been replaced by the pins on the left and on the right of a gap.
---@param heaps integer[]
---@param heap integer
---@param left integer
---@param right integer
---@return Move
local function leaving(heaps, heap, left, right)
  heaps[heap] = math.max(left, right, 0)
  if math.min(left, right) > 0 then table.insert(heaps, heap, math.min(left, right)) end
  return {to = heaps}
end

---@param aims fun(pin: integer, pins: integer): [string, integer, integer][] the cells that a pin gets:
---each has a text, and the first and the last pin that its move knocks out
---@return fun(g: View): Cell[][]?
return function(aims)
  return function(g)
    if g.tokens > 200 or #g.heaps > 100 then return nil end
    local rows = {}
    for heap, pins in ipairs(g.heaps) do
      local row = {}
      for pin = 1, pins do
        for _, aim in ipairs(aims(pin, pins)) do
          row[#row + 1] = {text = aim[1], move = leaving(g.heaps, heap, aim[2] - 1, pins - aim[3])}
        end
      end
      rows[heap] = row
    end
    return rows
  end
end
