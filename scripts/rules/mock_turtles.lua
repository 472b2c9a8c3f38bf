-- Mock Turtles: turn up to three coins in a row of them, the rightmost from heads to tails.
-- A head in place n is a heap of n. Two equal heaps cancel out, just as a coin turned twice does.

---A row with an x under a head and under a second coin. The second's cell turns both, and a dot turns a third too.
---@param g View
---@param heap integer the head's
---@param second integer
---@return Cell[]
local function turning(g, heap, second)
  local row, head = {}, g.heaps[heap]
  for third = 1, second - 1 do
    local to = g.heaps
    to[heap] = second
    table.insert(to, heap, third)
    row[third] = {text = "·", move = {to = to}}
  end
  row[second] = {text = "x", move = {heap = heap, count = head - second}}
  for place = second + 1, head do row[place] = place == head and "x" or " " end
  return row
end

return {
  about = "replace a heap by up to two smaller ones of different sizes", heaps = {2, 3, 4},

  ---@param heap integer
  ---@return integer[][]
  moves = function(heap)
    local list = {{}}
    for larger = 1, heap - 1 do
      for smaller = 0, larger - 1 do list[#list + 1] = {smaller, larger} end
    end
    return list
  end,

  ---The row of coins: H for a head, T for a tail, and t where equal heaps cancel out but can still be played.
  ---A cell of that row turns one head. While they are few, a row follows for each way to turn more.
  ---@param g View
  ---@return Cell[][]?
  board = function(g)
    local heaps, coins, more = g.heaps, {}, {}
    if #heaps > 100 or math.max(unpack(heaps)) > 100 then return nil end
    for place = 1, math.max(unpack(heaps)) do coins[place] = {text = "T"} end
    for heap, head in ipairs(heaps) do
      local coin = coins[head] or {}
      coin.text, coin.move = coin.text == "H" and "t" or "H", coin.move or {heap = heap, count = head}
      for second = 1, g.tokens <= 16 and head - 1 or 0 do more[#more + 1] = turning(g, heap, second) end
    end
    return {coins, unpack(more)}
  end,
}
