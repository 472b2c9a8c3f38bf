-- Fibonacci Nim. A start is lost just if it is a Fibonacci number.

---The most that may be taken.
---@param g View
---@return integer
local function limit(g)
  return g.last and 2 * g.last.count or g.tokens - 1
end

---The smallest part of n, when it is made greedily of Fibonacci numbers.
---@param n integer
---@return integer
local function smallest_part(n)
  local part, larger = 1, 2
  while larger <= n do part, larger = larger, part + larger end
  return part == n and n or smallest_part(n - part)
end

return {
  about = "take at most twice what was just taken; at first, anything but all",
  tokens = 20, moves = "any",

  ---@param g View
  ---@param move Move
  ---@return boolean
  allow = function(g, move) return move.count <= limit(g) end,

  ---@param g View
  ---@return integer?
  formula = function(g)
    local part = smallest_part(g.tokens)
    return part <= limit(g) and part or nil
  end,
}
