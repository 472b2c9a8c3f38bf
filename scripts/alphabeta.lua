-- Searches deeper and deeper, for as long as its clock allows.
-- alphabeta:4 looks at most four moves ahead.

local deepest = ... or 200
if type(deepest) ~= "number" or deepest < 1 then error("alphabeta takes the most moves to look ahead, as in alphabeta:4", 0) end

local WIN = 1 -- a score is from -WIN to WIN, for the player to move

-- Positions that are proved won or lost, by g:mover_key(). They stay so at any depth.
---@type table<string, {score: number, choice: integer}>
local proved = {}
-- What this search has found of other positions, and to what depth. The true score is from low to high.
---@type table<string, {depth: integer, low: number, high: number}>
local seen
local stop -- the time left at which to give up
local guessed -- whether this search has had to guess
local timeouts = 0 -- how many moves in a row have used up their time

---A guess at a position that is too deep to search. Put your knowledge of a game here.
---@param g Game
---@return number score between -WIN and WIN
local function guess(g)
  guessed = true
  local lead = g.points[g.turn] - g.points[3 - g.turn]
  return lead / (math.abs(lead) + 10)
end

---The score of g, and which child gives it. The player to move is sure of alpha already, and
---the other player will not allow more than beta, so no score beyond those needs to be exact.
---@param g Game
---@param depth integer
---@param alpha number
---@param beta number
---@return number? score nil if the time has run out
---@return integer? choice
local function search(g, depth, alpha, beta)
  if g.over then return g.winner == "draw" and 0 or g.winner == g.turn and WIN or -WIN end
  local key = g:mover_key()
  if proved[key] then return proved[key].score, proved[key].choice end
  if depth == 0 then return guess(g) end
  local earlier = seen[key]
  if earlier and earlier.depth >= depth then
    if earlier.low >= beta or earlier.low == earlier.high then return earlier.low end
    if earlier.high <= alpha then return earlier.high end
  end
  if nim.time_left() < stop then return nil end
  local best, choice, children = -math.huge, nil, g:children()
  for i = #children, 1, -1 do -- large moves first: they lead to short games
    local theirs = search(children[i], depth - 1, -beta, -math.max(alpha, best))
    if not theirs then return nil end
    if -theirs > best then best, choice = -theirs, i end
    if best >= beta then break end
  end
  -- In a loopy game the first proof is the shortest, and keeping it makes progress.
  if math.abs(best) == WIN then proved[key] = proved[key] or {score = best, choice = choice} end
  seen[key] = {depth = depth, low = best > alpha and best or -WIN, high = best < beta and best or WIN}
  return best, choice
end

---@param g Game
---@return Game
return function(g)
  -- It spends up to a quarter of its time, and less and less while the end stays out of sight.
  stop = nim.time_left() * (1 - 0.25 / (timeouts + 1))
  local choice, depth, timed_out = 1, 0, false
  while depth < deepest do
    depth = math.min(deepest, depth + 1 + math.floor(depth / 4)) -- a game that lets it get far has few positions, so it strides
    guessed, seen = false, {}
    local score, found = search(g, depth, -WIN, WIN)
    timed_out = not score
    if not score then break end -- an unfinished search is worth nothing
    choice = found or choice
    if math.abs(score) == WIN or not guessed then break end
  end
  timeouts = timed_out and timeouts + 1 or 0
  return g:children()[choice]
end
