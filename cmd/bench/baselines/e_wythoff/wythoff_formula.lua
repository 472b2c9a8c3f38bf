-- The winning move in a-Wythoff, whose P-positions are (A(n), A(n) + a*n) with
-- A(n) = floor(n*alpha). Wythoff's own game has a = 1 and alpha = phi.
-- Each move takes from the larger heap or from both, so it suits R-Wythoff too.

---@param a integer
---@return fun(g: View): Move?
return function(a)
  local exact = beatty(("(2 - %d + sqrt(%d)) / 2"):format(a, a * a + 4))
  local alpha = 1 + 2 / (a + math.sqrt(a * a + 4)) -- only for guessing n

  ---@param n integer
  ---@return integer, integer
  local function pair(n)
    local low = exact:pair(n) --[[@as integer]]
    return low, low + a * n
  end

  ---The P-position to move to from x <= y, or nothing.
  ---@param x integer
  ---@param y integer
  ---@return integer?, integer?
  local function target(x, y)
    for _, slope in ipairs{alpha + a, alpha} do
      local guess = math.floor(x / slope)
      for n = math.max(0, guess - 2), guess + 3 do
        local low, high = pair(n)
        if low == x and high == y then return nil end
        if high == x then return x, low end
        if low == x and high < y then return x, high end
      end
    end
    return pair((y - x - (y - x) % a) / a) -- y is too small: keep the difference, as nearly as can be
  end

  return function(g)
    local x, y = unpack(g.heaps)
    local smaller, larger = target(math.min(x, y), math.max(x, y))
    if not smaller then return nil end
    return {to = x <= y and {smaller, larger} or {larger, smaller}}
  end
end
