-- Between Nim and Wythoff: the P-positions for each K, and which extra moves keep Nim's values.
-- Usage: run nim_to_wythoff [BOUND]
local bound = math.max(40, tonumber((...)) or 299)

---The claim for K = {k}, at a <= b.
---@param k integer
---@return fun(a: integer, b: integer): boolean
local function single(k)
  return function(a, b)
    local r = a % (2 * k + k % 2)
    return r < k and b == a or r >= k and (r - k) % 2 == 0 and b == a + 1
  end
end

---The claim for the even numbers, at a <= b.
---@return fun(a: integer, b: integer): boolean
local function even()
  local partner, used, u = {}, {}, 0
  for n = 0, bound do
    while used[u] do u = u + 1 end
    local v, c = u + math.floor(n / 2), n % 2
    used[u], used[v] = true, true
    for _, pair in ipairs{{2 * u, 2 * v + c}, {2 * u + 1, 2 * v + 1 - c}} do
      partner[math.min(unpack(pair))] = math.max(unpack(pair))
    end
  end
  return function(a, b) return partner[a] == b end
end

local cases = {
  {"odd", function(a, b) return b == 0 or a % 2 == 1 and b == a + 1 end},
  {"even", even()}, {"powers", single(1)}, {"1,2", single(1)}, {"1,5,7", single(1)},
}
for k = 1, 12 do cases[#cases + 1] = {tostring(k), single(k)} end

print(("P-positions with a <= b. Each row agrees with its formula, by search, for heaps up to %d.\n"):format(bound))
for _, case in ipairs(cases) do
  local rules, claim, shown = nim.rules("bridge:" .. case[1]), case[2], {}
  local ok = rules:check(function(x, y) return claim(math.min(x, y), math.max(x, y)) end, {bound, bound})
  assert(ok, "the formula fails for K = " .. case[1])
  for i, p in ipairs(rules:p_positions({bound, bound}, {sorted = true})) do
    if i <= 9 then shown[i] = ("(%d,%d)"):format(p[1], p[2]) end
  end
  if (tonumber(case[1]) or 0) <= 5 then print(("  K = %-7s %s"):format(case[1], table.concat(shown, " "))) end
end
print("  and likewise for K = 6 to 12.")

---@param n integer
---@return integer
local function lowest_bit(n) return n - bit.band(n, n - 1) end

print("\nTwo-heap Nim with one more move (k, l): = keeps the values, P only the P-positions, x neither.\n")
local size, box, plain = 16, {63, 63}, nim.rules{heaps = {1, 1}, moves = "any"}
local header = "  k\\l"
for l = 1, size do header = header .. ("%3d"):format(l) end
print(header)
for k = 1, size do
  local row = ("  %3d"):format(k)
  for l = 1, size do
    local rules = plain:with{vectors = {{k, l}}}
    local values, positions = rules:check(bit.bxor, box), rules:check(function(x, y) return x == y end, box)
    assert(values == (lowest_bit(k) ~= lowest_bit(l)) and positions == (k ~= l), "the rule fails")
    row = row .. (values and "  =" or positions and "  P" or "  x")
  end
  print(row)
end
print("\nThe values stay just if k and l have different lowest set bits.")
