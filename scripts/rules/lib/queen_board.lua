-- The board of Wythoff's game and its variants: a queen, who moves towards the top left corner.
-- Heap A is the number of rows above her, and heap B that of the columns to her left.

---@param g View
---@return Cell[][]?
return function(g)
  local a, b = unpack(g.heaps)
  if #g.heaps ~= 2 or math.max(a, b) >= 100 then return nil end
  local rows = {}
  for x = 0, a do
    local row = {}
    for y = 0, b do row[y + 1] = {text = "·", move = {to = {x, y}}} end
    rows[x + 1] = row
  end
  rows[1][1].text = "○"
  rows[a + 1][b + 1] = "♛"
  return rows
end
