-- Monte Carlo tree search: plays random games, and looks harder at the moves that do well.
-- mcts:2000 plays 2000 of them for each move, or as many as half its time allows.

local rounds = ... or 200
if type(rounds) ~= "number" or rounds < 1 then error("mcts takes the number of random games for each move, as in mcts:2000", 0) end

---@class Node
---@field game Game
---@field visits integer
---@field wins number for the player who moved into it; a draw is half a win
---@field children? Node[]

---The child that is most worth a visit: one that has done well, or has had few chances (UCB1).
---@param node Node
---@return Node
local function most_promising(node)
  local best, choice, curiosity = -1, nil, math.log(node.visits)
  for _, child in ipairs(node.children) do
    if child.visits == 0 then return child end
    local promise = child.wins / child.visits + math.sqrt(curiosity / child.visits)
    if promise > best then best, choice = promise, child end
  end
  return choice
end

---Lists a node's children. If one of them wins at once, the others need no look.
---@param g Game
---@return Node[]
local function expand(g)
  local nodes = {}
  for i, child in ipairs(g:children()) do
    local node, place = {game = child, visits = 0, wins = 0}, math.random(i)
    if child.winner == g.turn then return {node} end
    nodes[i] = nodes[place] -- shuffled, so that no move is always tried first
    nodes[place] = node
  end
  return nodes
end

---Goes down the tree to a new position, plays one random game from there, and counts it on the way back.
---@param node Node
---@return number result from 0 to 1, for the player who moved into the node
local function visit(node)
  local result
  if node.visits == 0 or node.game.over then
    local _, draws, losses = node.game:playouts(1)
    result = losses + draws / 2
  else
    node.children = node.children or expand(node.game)
    result = 1 - visit(most_promising(node))
  end
  node.visits, node.wins = node.visits + 1, node.wins + result
  return result
end

---@param g Game
---@return Game
return function(g)
  local root, stop = {game = g, visits = 1, wins = 0, children = expand(g)}, nim.time_left() / 2
  while #root.children > 1 and root.visits <= rounds and nim.time_left() >= stop do visit(root) end
  local choice = root.children[1]
  for _, child in ipairs(root.children) do
    if child.visits > choice.visits then choice = child end
  end
  return choice.game
end
