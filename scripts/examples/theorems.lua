-- Theorems about the Wythoff games, each proved for all heap sizes from the rules alone.
-- Usage: run theorems [SIZE], where 1 is quick, and 2, the default, proves more cases.
local size = tonumber((...)) or 2
local floor, min, max, exists, all = math.floor, math.min, math.max, nim.exists, nim.all

---@param rules string|Rules|RulesTable
---@param options? table
---@return Proof
local function prove(rules, options) return (assert(nim.rules(rules):prove(options))) end

---Proves that a condition holds for all whole numbers.
---@param condition fun(...: integer): boolean
local function theorem(condition)
  local holds, at = nim.decide(condition)
  if not holds then error("this fails at " .. table.concat(at or {}, ", "), 2) end
end

---The moves (i, j) that lead from no member of a set to another.
---@param lost Set|Proof
---@return Set
local function addable(lost)
  return nim.set(function(i, j) return not exists(function(x, y) return lost:holds{x, y} and lost:holds{x + i, y + j} end) end)
end

print("Adding and dropping moves")
local wythoff, moves = prove("wythoff"), nim.rules("wythoff"):relation()
print("  The P-positions are " .. wythoff:describe() .. ".")

theorem(function(i, j)
  return not moves:holds{i, j, 0, 0} or exists(function(x, y)
    return wythoff:holds{x, y} and all(function(u, v)
      return not (wythoff:holds{u, v} and moves:holds{x + i, y + j, u, v}) or u == x and v == y
    end)
  end)
end)
print("  No move can be dropped: each is the only winning move somewhere.")

local can_add, forbidden = addable(wythoff), {}
for _, move in ipairs(nim.set(function(i, j) return 1 <= i and i <= j and not can_add:holds{i, j} end):list(10)) do
  forbidden[#forbidden + 1] = ("(%d,%d)"):format(move[1], move[2])
end
print(("  An automaton of %d states tells which moves can be added. With i <= j <= 10, all can but"):format(can_add.states))
print("  " .. table.concat(forbidden, " "))

local phi = beatty("phi")
---@param s integer
---@return boolean
local function is_a(s) return exists(function(n) return phi:pair(n) == s + 1 end) end
theorem(function(i, j)
  if i == 0 or i > j then return true end
  local s = j - phi:pair(i) - 2
  return can_add:holds{i, j} ~= (is_a(i - 1) and j == phi:pair(i) + 1 or i >= 2 and is_a(i - 2) and j == phi:pair(i - 1) + 2
    or s >= 0 and not is_a(s) and is_a(s + i))
end)
print("  It is the same as a test on the letters of the Fibonacci word.")

print("\nThe most moves for given P-positions")
for _, alpha in ipairs{"phi", "sqrt(2)", size > 1 and "(sqrt(13)-1)/2" or nil} do
  local b = beatty(alpha)
  local lost = nim.set(function(x, y)
    return exists(function(n)
      local small, large = b:pair(n)
      return x == small and y == large or x == large and y == small
    end)
  end)
  local largest = addable(lost)
  theorem(function(x, y)
    return lost:holds{x, y} ~= exists(function(u, v) return lost:holds{u, v} and largest:holds{x - u, y - v} end)
  end)
  local letter_a = nim.set(function(s) return exists(function(n) return b:pair(n) == s + 1 end) end)
  local shifts = nim.set(function(s, x) return not letter_a:holds{s} and letter_a:holds{s + x} end)
  print(("  %s: the largest set of moves has %d states, and exactly those P-positions."):format(alpha, largest.states))
  print(("    The (s, x) with W(s) = b and W(s+x) = a have %d states."):format(shifts.states))
end

print("\n(s,t)-Wythoff, and Even-Even, which is (s, ceil(t/2))-Wythoff on the halved heaps")
for _, st in ipairs(size > 1 and {{1, 1}, {1, 2}, {1, 3}, {2, 1}, {2, 2}} or {{1, 1}, {2, 1}}) do
  local s, half = st[1], st[2]
  local plain = prove(nim.rules("st_wythoff", s, half))
  local halved = nim.set(function(x, y) return plain:holds{floor(x / 2), floor(y / 2)} end)
  for t = 2 * half - 1, 2 * half do prove(nim.rules("parity_wythoff", s, t, "ee"), {claim = halved}) end
  print(("  (%d,%d), in %s: %s."):format(s, half, plain.numeration, plain:describe():match("the smaller.*")))
end

for s = 1, size do
  for t = 1, 3 do
    for _, misere in ipairs{false, true} do
      local shift = misere and 1 or 0
      ---@type fun(x: integer, y: integer): boolean
      local function odd_odd(x, y)
        if misere and (x == 0 or y == 0) then return (x + y) % 2 == 1 end
        return x % 2 == 0 and y % 2 == 0
      end
      ---@type fun(x: integer, y: integer): boolean
      local function odd_even(x, y)
        if x % 2 == shift then return y < 2 end
        if x == 0 or s == 1 and t == 1 then return floor(y / 2) == 1 end
        return floor(y / 2) == floor((s * (x - shift) + t + 1) / 2)
      end
      for kind, claim in pairs{oo = odd_odd, oe = odd_even, eo = function(x, y) return odd_even(y, x) end} do
        prove(nim.rules("parity_wythoff", s, t, kind):with{misere = misere}, {claim = claim})
      end
    end
  end
end
print(("  Odd-Odd, Odd-Even and Even-Odd are as described, for s <= %d and t <= 3, in both conventions."):format(size))

print("\nR-Wythoff and E-Wythoff")
prove("r_wythoff", {claim = wythoff})
prove("e_wythoff", {claim = wythoff})
print("  Both have Wythoff's P-positions.")
for value = 1, size + 1 do
  print(("  R-Wythoff's positions of value %d are %s."):format(value, prove("r_wythoff", {value = value}):describe()))
end

-- Continue the first rows by the periods that they show. Only the true values are each the least that no option has.
local last_row, r_moves = size > 1 and 8 or 4, nim.rules("r_wythoff"):relation()
local seen, periods, starts = nim.rules("r_wythoff"):values{last_row, 3000}, {}, {}
for a = 0, last_row do periods[a], starts[a] = nim.period(seen[a]) end
local g = nim.set(function(a, b, value)
  if a > last_row then return false end
  local early = b < starts[a] and b or starts[a] + (b - starts[a]) % periods[a]
  return value - b == seen[a][early] - early
end)
local reaches = nim.set(function(a, b, value)
  return a <= last_row and exists(function(u, v) return r_moves:holds{a, b, u, v} and g:holds{u, v, value} end)
end)
theorem(function(a, b, value)
  return a > last_row or g:holds{a, b, value} ==
    (not reaches:holds{a, b, value} and all(function(less) return less >= value or reaches:holds{a, b, less} end))
end)
print(("  Its rows 0 to %d settle into g(a, b+p) = g(a,b) + p, with p = %s."):format(last_row, table.concat(periods, ", ", 0)))

print("\nBetween Nim and Wythoff")
prove("bridge:odd", {claim = function(x, y) return x + y == 0 or min(x, y) % 2 == 1 and max(x, y) == min(x, y) + 1 end})
prove("bridge:powers", {claim = prove("bridge:1", {numeration = 2})})
for k = 1, 6 * size do
  prove(nim.rules("bridge", k), {claim = function(x, y)
    local a, b = min(x, y), max(x, y)
    local r = a % (2 * k + k % 2)
    return r < k and b == a or r >= k and (r - k) % 2 == 0 and b == a + 1
  end})
end
print(("  The P-positions are as described, for the odd numbers, the powers of 2 and each single k up to %d."):format(6 * size))

local keeps_lost = addable(prove{heaps = {1, 1}})
theorem(function(k, l) return keeps_lost:holds{k, l} == (k ~= l) end)
print("  One more move (k, l) keeps the P-positions of two-heap Nim just if k and l differ.")

theorem(function(k, l)
  return k == 0 or l == 0 or
    all(function(x, y) return bit.bxor(x + k, y + l) ~= bit.bxor(x, y) end) == (bit.bxor(k, k - 1) ~= bit.bxor(l, l - 1))
end)
print("  It keeps all the values just if their lowest set bits differ.")
