-- Plays any small game perfectly by searching it, with no solver.

-- What is known of each position, by g:mover_key(), so that none is searched twice.
---@type table<string, {score: integer, choice: integer, depth: number}>
local known = {}

---How a finished game stands for the player to move: their lead in points, or else 1, 0 or -1.
---@param g Game
---@return integer
local function final_score(g)
  if g.rules.points then return g.points[g.turn] - g.points[3 - g.turn] end
  if g.winner == "draw" then return 0 end
  return g.winner == g.turn and 1 or -1
end

---The best score that the player to move can force within so many moves, and which child gives it.
---@param g Game
---@param depth number
---@param enough number a score that cannot be bettered
---@return integer score, integer? choice
local function search(g, depth, enough)
  if g.over then return final_score(g) end
  if depth == 0 then return 0 end
  local key = g:mover_key()
  local best = known[key]
  if not best or best.score == 0 and best.depth < depth then -- a deeper look may turn a 0 into a result
    best = {score = -math.huge, depth = depth}
    local children = g:children()
    for i = #children, 1, -1 do -- large moves first: they lead to short games
      local score = -search(children[i], depth - 1, enough) -- the other player's loss is our gain
      if score > best.score then best.score, best.choice = score, i end
      if score >= enough then break end
    end
    -- If the search came round to this position and found a win, that one is shorter. Keeping it makes progress.
    if known[key] and known[key].score ~= 0 then best = known[key] end
    known[key] = best
  end
  return best.score, best.choice
end

---@param g Game
---@return Game
return function(g)
  local enough = g.rules.points and math.huge or 1
  -- A loopy game need not end, so it is searched one move deeper at a time, while the time lasts.
  local depth, stop = g.rules.loopy and 1 or math.huge, nim.time_left() * 0.9
  local score, choice = search(g, depth, enough)
  while score == 0 and depth < 100 and nim.time_left() > stop do
    depth = depth + 1
    score, choice = search(g, depth, enough)
  end
  return g:children()[choice]
end
