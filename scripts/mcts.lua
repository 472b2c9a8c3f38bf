-- Monte Carlo tree search: plays random games, and looks harder at the moves that do well.
-- mcts:2000 plays 2000 of them for each move, or as many as half its time allows.

local rounds = ... or 200
if type(rounds) ~= "number" or rounds < 1 then error("mcts takes the number of random games for each move, as in mcts:2000", 0) end

---A position. It is shared by all the orders of moves that reach it.
---@class Node
---@field game Game
---@field key? string its g:mover_key(), unless the game is over
---@field visits integer
---@field score number for the player to move, over all visits; a draw is half a win
---@field proved? "win"|"loss" for the player to move
---@field children? Node[] in the order of g:children()
---@field tries? integer[] how often each child was visited from here
---@field on_path? boolean whether the search is below it now

---@type table<string, Node>
local nodes
-- What is proved holds for later moves too: the number of a winning child, or false for a lost position.
---@type table<string, integer|false>
local proofs = {}

---@param g Game
---@return Node
local function node_of(g)
  if g.over then
    return {game = g, visits = 0, score = 0, proved = g.winner ~= "draw" and (g.winner == g.turn and "win" or "loss") or nil}
  end
  local key = g:mover_key()
  if not nodes[key] then
    nodes[key] = {game = g, key = key, visits = 0, score = 0, proved = proofs[key] and "win" or proofs[key] == false and "loss" or nil}
  end
  return nodes[key]
end

---@param node Node
local function expand(node)
  node.children, node.tries = {}, {}
  for i, child in ipairs(node.game:children()) do node.children[i], node.tries[i] = node_of(child), 0 end
end

---Picks the child most worth a visit: one that has done well, or has had few chances (UCB1).
---If the children's proofs settle the node, it records that and picks none.
---@param node Node
---@return integer?
local function pick_or_prove(node)
  local best, choice, curiosity, count = -1, nil, math.log(node.visits + 1), #node.children
  local first = math.random(count) -- so that no move is always tried first
  for step = first, first + count - 1 do
    local i = step % count + 1
    local child, tries = node.children[i], node.tries[i]
    if child.proved == "loss" then
      node.proved, proofs[node.key] = "win", i
      return nil
    elseif not child.proved then
      local promise = tries == 0 and math.huge or 1 - child.score / child.visits + math.sqrt(curiosity / tries)
      if promise > best then best, choice = promise, i end
    end
  end
  if not choice then node.proved, proofs[node.key] = "loss", false end
  return choice
end

---Goes down the tree to a new position, plays one random game from there, and counts it on the way back.
---@param node Node
---@return number result from 0 to 1, for the player to move
local function visit(node)
  local result
  if node.on_path then
    result = 0.5 -- play has come round in a circle
  elseif node.visits == 0 or node.game.over then
    local wins, draws = node.game:playouts(1)
    result = wins + draws / 2
  else
    if not node.children then expand(node) end
    local i = pick_or_prove(node)
    if i then
      node.on_path = true
      result = 1 - visit(node.children[i])
      node.on_path, node.tries[i] = false, node.tries[i] + 1
    else
      result = node.proved == "win" and 1 or 0
    end
  end
  node.visits, node.score = node.visits + 1, node.score + result
  return result
end

---@param g Game
---@return Game
return function(g)
  nodes = {}
  local root, stop = node_of(g), nim.time_left() / 2
  expand(root)
  root.visits = 1
  while not root.proved and #root.children > 1 and root.visits <= rounds and nim.time_left() >= stop do visit(root) end
  -- Without a proved win, it takes the move that it tried most. If all lose, it leaves the most tokens, and so room for a mistake.
  local best, choice = -math.huge, nil
  for i, child in ipairs(root.children) do
    local merit = child.proved == "loss" and math.huge or child.proved and -1 / (child.game.tokens + 1) or root.tries[i]
    if merit > best then best, choice = merit, i end
  end
  return g:children()[proofs[root.key] or choice]
end
