-- Starts out random, and learns from its losses.
-- Each position has a box of beads, one for each move. After a loss the last bead
-- drawn is thrown away. If that empties its box, the bead before it goes too.

---@type table<string, Move[]>
local boxes = {}
---@type {box: Move[], bead: integer}[]
local drawn = {} -- in this game

return {
  about = "starts out random, and learns from its losses",

  start = function() drawn = {} end,

  ---@param g Game
  ---@return Move
  choose = function(g)
    local key = g:key()
    boxes[key] = boxes[key] or g:moves(2000)
    local box = boxes[key]
    if #box == 0 then return g:moves(1)[1] end -- it knows that this is lost
    local bead = math.random(#box)
    drawn[#drawn + 1] = {box = box, bead = bead}
    return box[bead]
  end,

  ---@param g Game
  ---@param seat 1|2
  finish = function(g, seat)
    if g.winner ~= 3 - seat then return end
    for i = #drawn, 1, -1 do
      table.remove(drawn[i].box, drawn[i].bead)
      if #drawn[i].box > 0 then break end
    end
  end,
}
