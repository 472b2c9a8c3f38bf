-- Learns from every game what each position is worth (Q-learning).
-- qlearner:200 first practises 200 games against itself. A copy of this file can start
-- from what nim.save has kept of its values: NAME:brain reads brain.lua beside it.

local RATE = 0.5 -- how far one lesson moves a value
local DISCOUNT = 0.95 -- a result counts for less with each move before it, so it hurries to win

local practice, values = 0, {} -- values has the worth of each position to the player who moves into it, from -1 to 1
for _, parameter in ipairs{...} do
  if type(parameter) == "number" then practice = parameter else values = require(parameter) end
end
local first ---@type Game where this game started

---What a move is worth, given the game after it. An untried one is worth 0, so it comes before any that has lost.
---@param child Game
---@return number
local function worth(child)
  if child.over then return child.winner == "draw" and 0 or child.winner == child.turn and -1 or 1 end
  return values[child:mover_key()] or 0
end

---@param g Game
---@return Game child after the move of most worth, or a random one of several such
local function choose(g)
  local best, choices = -math.huge, {}
  for _, child in ipairs(g:children()) do
    local value = worth(child)
    if value > best then best, choices = value, {} end
    if value == best then choices[#choices + 1] = child end
  end
  return choices[math.random(#choices)]
end

---Goes through a game from its end. Each move, by either player, is worth the opposite of the best reply.
---@param line Game[] the game, position by position
local function learn(line)
  for i = #line, 1, -1 do
    if not line[i].over then
      local old, target = worth(line[i]), -DISCOUNT * worth(choose(line[i]))
      values[line[i]:mover_key()] = old + RATE * (target - old)
    end
  end
end

return {
  about = "learns from every game what each position is worth",
  values = values,
  choose = choose,

  ---@param g Game
  start = function(g)
    first = g
    local stop = nim.time_left() / 2 -- practice that does not fit in is left for the next game
    while practice > 0 and nim.time_left() >= stop do
      local line = {g}
      while not line[#line].over do line[#line + 1] = choose(line[#line]) end
      learn(line)
      practice = practice - 1
    end
  end,

  ---@param g Game
  finish = function(g)
    local line, history = {first}, g.history
    for i = #first.history + 1, #history do line[#line + 1] = line[#line]:after(history[i]) end
    learn(line)
  end,
}
