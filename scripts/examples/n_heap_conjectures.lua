-- N-heap Wythoff: Fraenkel's two conjectures for three heaps, and a first look at four.
-- Usage: run n_heap_conjectures [BOUND [SMALLEST_HEAP [BOUND_FOR_FOUR [PROVED]]]], where PROVED is the largest smallest heap to prove.
local bound, most, bound_for_four = tonumber(arg[1]) or 2000, tonumber(arg[2]) or 10, tonumber(arg[3]) or 400
local phi = beatty("phi")

---Fixes the smallest heaps, and describes the P-positions' other two.
---@param positions integer[][] all P-positions up to the bounds
---@param fixed integer[] the smallest heaps, ascending
---@return table
local function study(positions, fixed)
  local list, paired, least, equal = {}, {}, fixed[#fixed], 0
  for _, p in ipairs(positions) do
    local a, b = p[#p - 1], p[#p]
    if least <= a and a <= b and table.concat(p, ",", 1, #fixed) == table.concat(fixed, ",") then
      list[#list + 1], paired[a], paired[b] = {a, b}, true, true
      if a == b then equal = equal + 1 end
    end
  end
  -- A pair just past the bound may be missing, and would spoil the count of those after it.
  for _ = 1, math.floor(#list / 20) do list[#list] = nil end
  local last, beyond = list[#list], {}
  for v = least, last[1] do
    if not paired[v] then beyond[#beyond + 1] = v end
  end
  local shift = last[2] - last[1] - (#list - 1)
  local alpha = least + #beyond - 2 * shift - equal + 1
  local n1, n2 = shift, shift
  for i, pair in ipairs(list) do
    local n = i - 1 + shift
    if pair[2] ~= pair[1] + n then n1 = n + 1 end
    if n < n1 or math.abs(pair[1] - phi:pair(n) - alpha) > 1 then n2 = n + 1 end
  end
  return {shift = shift, alpha = alpha, beyond = beyond, n1 = n1, n2 = n2, last = #list - 1 + shift}
end

---@param fixed integer[]
---@param s table
local function show(fixed, s)
  local settled = s.n2 < s.last - 20 and "" or "  (not settled within the bound)"
  print(("  %-4s %5d  %5d  %4d  %4d  %5d  %s%s"):format(table.concat(fixed, ","), s.shift, s.alpha, s.n1, s.n2, s.last,
    table.concat(s.beyond, " "), settled))
end

local heading = "\n  m    shift  alpha    n1    n2  up to  T beyond 0..m-1"
print([[
Fix the smallest heaps m, and number the other two heaps (A, B) of the P-positions from n = shift.
From n1 on, B = A + n. From n2 on, A is also within 1 of floor(n*phi) + alpha.
T is the numbers that are in no pair. These two tables are observed up to some n, not proved.]])

print("\nThree heaps:\n" .. heading)
local three = nim.rules("n_wythoff", 3):p_positions{most, bound, bound}
for m = 0, most do show({m}, study(three, {m})) end

print("\nFour heaps:\n" .. heading)
local four = nim.rules("n_wythoff", 4):p_positions{1, 2, bound_for_four, bound_for_four}
for _, fixed in ipairs{{0, 0}, {0, 1}, {0, 2}, {1, 1}, {1, 2}} do show(fixed, study(four, fixed)) end

-- The game in which the first heap is at most some number. XOR with a constant is a linear condition.
local most_proved, exists = tonumber(arg[4]) or 3, nim.exists
local slice = assert(nim.rules{
  heaps = {0, 0, 0}, moves = "any", valid = function(first) return first <= most_proved end,
  vectors = function(first, second, third)
    for amount = 0, most_proved do
      if first == amount then return bit.bxor(amount, second) == third end
    end
    return false
  end,
}:prove{numeration = "Zeckendorf", time = 3600})

---Proves that a set of numbers is finite, and returns its largest member, or -1.
---@param set Set
---@return integer
local function largest(set)
  assert(nim.decide(function(n) return n <= 1e6 or not set:holds{n} end))
  local members = set:list(1e6)
  return #members > 0 and members[#members][1] or -1
end

print("\nProved for all n, on three heaps:\n\n  m    alpha    n1    n2")
for m = 0, most_proved do
  local pair = nim.set(function(a, n) return a >= m and slice:holds{m, a, a + n} end)
  local is_a = nim.set(function(a) return exists(function(n) return pair:holds{a, n} end) end)
  local follows = nim.set(function(a, c)
    return a < c and is_a:holds{a} and is_a:holds{c} and not exists(function(b) return a < b and b < c and is_a:holds{b} end)
  end)
  assert(nim.decide(function(a) return exists(function(c) return c > a and is_a:holds{c} end) end))

  -- The first conjecture: past some A, the difference B - A grows by 1 from each pair to the next.
  local irregular = largest(nim.set(function(a)
    return exists(function(n, c) return pair:holds{a, n} and follows:holds{a, c} and not pair:holds{c, n + 1} end)
  end))
  local regular = nim.set(function(n, a) return a > irregular and pair:holds{a, n} end)
  local early = regular:list{20000, 40000}
  local n1, alpha = early[1][1], early[#early][2] - phi:pair(early[#early][1])

  -- The second: past some n, A is within 1 of floor(n*phi) + alpha.
  local n2 = 1 + largest(nim.set(function(n)
    return exists(function(a) return regular:holds{n, a} and math.abs(a - phi:pair(n) - alpha) > 1 end)
  end))
  print(("  %-4d %5d  %4d  %4d"):format(m, alpha, n1, math.max(n1, n2)))
end
