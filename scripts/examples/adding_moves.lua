-- Extensions and restrictions of Wythoff's game: no move can go, and many can come.
-- Usage: run adding_moves [BOUND]
local bound = tonumber((...)) or 60
local phi, wythoff = beatty("phi"), nim.rules("wythoff")

---A position whose only winning move takes k from both heaps.
---@param k integer
---@return integer[]
local function needing(k)
  for n = 0, math.huge do
    local x, y = phi:pair(n)
    if phi:letter(x + k - 1) == "a" and phi:letter(y + k - 1) == "a" then return {x + k, y + k} end
  end
  return {}
end

print("No move can be dropped. (k, 0) alone wins at (k, 0), and (k, k) alone wins at:\n")
for k = 1, bound do
  for _, case in ipairs{{{k, 0}, k}, {needing(k), 2 * k}} do
    local heaps, count = case[1], case[2]
    local wins = nim.new{rules = wythoff, heaps = heaps}:winning_moves()
    assert(#wins == 1 and wins[1].count == count, "search finds another winning move")
  end
  if k <= 13 then print(("  k = %2d: (%d, %d)"):format(k, unpack(needing(k)))) end
end
print(("  and so on, checked by search up to k = %d."):format(bound))

---The Zeckendorf digits of v, with no leading zeros.
---@param v integer
---@return string
local function zeckendorf(v)
  local parts, digits = {1, 2}, ""
  while parts[#parts] <= v do parts[#parts + 1] = parts[#parts] + parts[#parts - 1] end
  for i = #parts, 1, -1 do
    digits = digits .. (parts[i] <= v and "1" or "0")
    if parts[i] <= v then v = v - parts[i] end
  end
  return (digits:gsub("^0+", ""))
end

---Whether the move (x, y), with 1 <= x <= y, joins two P-positions, by its digits.
---@param x integer
---@param y integer
---@return boolean
local function forbidden(x, y)
  for c = 1, math.min(2, x) do
    local digits = zeckendorf(x - c)
    if digits:sub(-1) ~= "1" and zeckendorf(y - c) == digits .. "1" then return true end
  end
  local s = (y - phi:pair(x) - 2) --[[@as integer]]
  return s >= 0 and zeckendorf(s):sub(-1) == "1" and zeckendorf(s + x):sub(-1) ~= "1"
end

---Whether search finds Wythoff's P-positions with one more move.
---@param x integer
---@param y integer
---@return boolean
local function keeps(x, y)
  local box, lost = {10 * y, 10 * y}, {}
  for _, p in ipairs(wythoff:p_positions(box)) do lost[p[1]] = p[2] end
  local now = wythoff:with{vectors = {{x, y}, {y, x}}}:p_positions(box)
  for _, p in ipairs(now) do
    if lost[p[1]] ~= p[2] then return false end
    lost[p[1]] = nil
  end
  return next(lost) == nil
end

print("\nWhich move (x, y) can be added?\n\n  move     Zeckendorf  admits  search")
local count = 0
for x = 1, bound do
  for y = x, bound do
    local by_digits, by_pairs, by_search = not forbidden(x, y), phi:admits(x, y), keeps(x, y)
    assert(by_digits == by_pairs and by_pairs == by_search, ("the tests differ at (%d, %d)"):format(x, y))
    if not by_pairs then count = count + 1 end
    if y <= 10 and not by_pairs or y <= 3 then
      local move = ("(%d,%d)"):format(x, y)
      print(("  %-8s %-11s %-7s %s"):format(move, tostring(by_digits), tostring(by_pairs), tostring(by_search)))
    end
  end
end
print(("\nThe other moves with y <= 10 can be added. All three tests agree up to %d, where %d moves cannot.")
  :format(bound, count))
