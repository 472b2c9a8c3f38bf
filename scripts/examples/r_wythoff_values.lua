-- R-Wythoff: the positions of value 0 to 3, bounds on the values, and additive periods.
-- Usage: run r_wythoff_values [BOUND]
local bound = math.max(100, tonumber((...)) or 2999)
local rules, phi, box = nim.rules("r_wythoff"), beatty("phi"), {bound, bound}

local corner = rules:values{5, 11}
print("g(a,b)  b=0  1  2  3  4  5  6  7  8  9 10 11")
for a = 0, 5 do
  print(("a=%d      " .. ("%2d "):rep(11) .. "%2d"):format(a, corner[a][0], unpack(corner[a])))
end

---Checks that each position after the first few has a = mex of all earlier a and b, and b = a + n.
---@param positions integer[][]
---@param irregular integer how many come before that
local function check_recurrence(positions, irregular)
  local used, mex = {}, 0
  for i, p in ipairs(positions) do
    while used[mex] do mex = mex + 1 end
    assert(i <= irregular or p[1] == mex and p[2] == mex + i - 1, "the recurrence fails")
    used[p[1]], used[p[2]] = true, true
  end
end

print(("\nPositions with a <= b <= %d:"):format(bound))
for value = 0, 3 do
  local positions, shown = rules:with_value(value, box, {sorted = true}), {}
  for i = 1, 12 do shown[i] = ("(%d,%d)"):format(unpack(positions[i])) end
  print(("\nvalue %d: %s ..."):format(value, table.concat(shown, " ")))
  if value <= 1 then
    for i, p in ipairs(positions) do
      local a, b = phi:pair(i - 1)
      if value == 1 then
        a, b = phi:pair(i <= 3 and i or i - 1)
        a, b = unpack(i == 2 and {2, 2} or i == 4 and {4, 6} or {a - 1, b - 1})
      end
      assert(p[1] == a and p[2] == b, "a position of value " .. value .. " is not as claimed")
    end
    print(value == 0 and "  Wythoff's pairs (A(n), B(n))" or "  (2,2), (4,6), and (A(n) - 1, B(n) - 1) for n >= 1 but 2")
  else
    local irregular = value == 2 and 10 or 22
    check_recurrence(positions, irregular)
    print(("  from n = %d on, a = mex of all earlier a and b, and b = a + n"):format(irregular))
    if positions[1001] then print(("  n = 1000 is (%d,%d)"):format(unpack(positions[1001]))) end
  end
end

local g, outside = rules:values(box), {}
for a = 1, bound do
  local row = g[a]
  for b = a, bound do
    if row[b] < b - 2 * a + 1 or row[b] > a + b - 1 then outside[#outside + 1] = ("g(%d,%d) = %d"):format(a, b, row[b]) end
  end
end
print(("\nFor 1 <= a <= b <= %d, b - 2a + 1 <= g(a,b) <= a + b - 1, except %s."):format(bound, table.concat(outside, " and ")))

local length = 30000
local rows = rules:values{9, length}
print(("\ng(a, b+p) = g(a,b) + p for b >= b0, observed up to b = %d:\n\n   a      p    b0"):format(length))
for a = 0, 9 do
  local period, first, saltus = nim.period(rows[a])
  assert(period and saltus == period, "no additive period shows in row " .. a)
  print(("  %2d  %5d  %4d"):format(a, period, first))
end
