-- Between Nim and Wythoff: two-heap Nim, and k from both heaps for each k in a set.
-- The set is a list, as in bridge:1,2, or one of odd, even and powers (of 2).
local params = require "params"

---@type table<string, fun(k: integer): boolean>
local families = {
  odd = function(k) return k % 2 == 1 end,
  even = function(k) return k % 2 == 0 end,
  powers = function(k) return bit.band(k, k - 1) == 0 end,
}

local set, vectors
if type((...)) == "string" then
  set = params.word("K", params.at_most(1, ...), {"odd", "even", "powers"})
  ---@param x integer
  ---@param y integer
  ---@return boolean
  vectors = function(x, y) return x == y and families[set](x) end
else
  local list = params.list("a member of K", {...}, {1, 2})
  set, vectors = table.concat(list, ","), {}
  for i, k in ipairs(list) do vectors[i] = {k, k} end
end

return {
  name = "bridge:" .. set, about = "take any number from one heap, or k from both for k in " .. set,
  heaps = {10, 14}, moves = "any", vectors = vectors,
  board = require "queen_board",
}
