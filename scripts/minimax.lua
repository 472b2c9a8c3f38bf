-- Plays any small game perfectly by searching it, with no solver.

---@type table<string, integer>
local scores = {} -- by g:key(), so that no position is searched twice

local search

---How a game ends for the player to move: 1 a win, 0 a draw, -1 a loss.
---@param g Game
---@return integer
local function score(g)
  if g.winner == "draw" then return 0 end
  if g.over then return g.winner == g.turn and 1 or -1 end
  local key = g:key()
  scores[key] = scores[key] or search(g)
  return scores[key]
end

---The best score that any move gets, and that move.
---@param g Game
---@return integer, Move?
function search(g)
  local best, choice = -2, nil
  local moves = g:moves()
  for i = #moves, 1, -1 do -- large moves first: they lead to short games
    local result = -score(g:after(moves[i])) -- the other player's loss is our win
    if result > best then best, choice = result, moves[i] end
    if best == 1 then break end
  end
  return best, choice
end

---@param g Game
---@return Move?
return function(g)
  return (select(2, search(g)))
end
