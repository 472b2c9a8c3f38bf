-- Plays perfectly under any rules, by asking the solver. To spar, add :easy, :medium or :hard.

---@param g Game
---@return Move?
local function perfect(g)
  return g:best()
end

---A player who sees the end once it is near. The further off it is, the more often they just guess.
---@param sight integer how many moves ahead they never go wrong
---@param slip number the chance of a guess, for each move beyond that
---@param most number the most that this chance can be
---@return fun(g: Game): Move?
local function erring(sight, slip, most)
  return function(g)
    local chance, ahead, moves = 0, g:after(assert(g:best())), 1
    while not ahead.over and chance < most do
      ahead, moves = ahead:after(assert(ahead:best())), moves + 1
      chance = math.min(most, slip * (moves - sight))
    end
    return math.random() < chance and g:random_move() or g:best()
  end
end

---How good a move is for hard, given the game after it. Each result has a range of its own.
---@param child Game
---@return number
local function merit(child)
  if child.rules.points then return -child:margin() end
  local theirs = child:outcome()
  if theirs == "loss" then return child.over and 2 or 1 end
  if theirs == "draw" then return 0 end
  return child.over and -math.huge or -#child:winning_moves() -- leave them the fewest ways to go right
end

---Perfect too, but it picks at random among the moves of most merit.
---@param g Game
---@return Move|Game|nil
local function hard(g)
  -- A large game has too many moves to compare, and in a loopy one only g:best() is sure to make progress.
  if g.rules.loopy or g.tokens > 1000 or #g:moves(500) == 500 then return g:best() end
  local best, choices = -math.huge, {}
  for _, child in ipairs(g:children()) do
    local value = merit(child)
    if value > best then best, choices = value, {} end
    if value == best then choices[#choices + 1] = child end
  end
  return choices[math.random(#choices)]
end

local level = ...
local levels = {easy = erring(1, 0.3, 0.8), medium = erring(3, 0.1, 0.4), hard = hard}
local choose = level == nil and perfect or levels[tostring(level):lower()]
if not choose then error("smart_ai's levels are easy, medium and hard, as in smart_ai:easy", 0) end

---@param g Game
---@return Move|Game|nil
return function(g)
  local chose, move = pcall(choose, g)
  if chose then return move end
  -- A tournament does not wait for the solver without end, and there a guess beats a forfeit.
  if tostring(move):find("too large to solve in time", 1, true) then return g:random_move() end
  return choose(g) -- to fail as it did
end
