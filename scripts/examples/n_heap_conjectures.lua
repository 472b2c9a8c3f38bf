-- N-heap Wythoff: Fraenkel's two conjectures for three heaps, and a first look at four.
-- Usage: run n_heap_conjectures [BOUND [SMALLEST_HEAP [BOUND_FOR_FOUR]]]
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
T is the numbers that are in no pair. All of this is observed up to some n, not proved.]])

print("\nThree heaps:\n" .. heading)
local three = nim.rules("n_wythoff", 3):p_positions{most, bound, bound}
for m = 0, most do show({m}, study(three, {m})) end

print("\nFour heaps:\n" .. heading)
local four = nim.rules("n_wythoff", 4):p_positions{1, 2, bound_for_four, bound_for_four}
for _, fixed in ipairs{{0, 0}, {0, 1}, {0, 2}, {1, 1}, {1, 2}} do show(fixed, study(four, fixed)) end
