-- Extensions of Wythoff's game: the most moves that give prescribed P-positions.
-- Usage: run maximal_moves [BOUND]
local bound = tonumber((...)) or 120
local alphas = {"phi", "sqrt(2)", "sqrt(3)", "3-sqrt(2)", "sqrt(7)/2", "(5-sqrt(5))/2", "sqrt(99)/5"}

---Whether the game with the maximal move set is lost at the Beatty pairs and nowhere else.
---@param alpha string
---@return boolean
local function has_prescribed_positions(alpha)
  local b, partner = beatty(alpha), {}
  for n = 0, bound do
    local x, y = b:pair(n)
    partner[x], partner[y] = y, x
  end
  return (nim.rules("beatty", alpha):check(function(x, y) return partner[x] == y end, {bound, bound}))
end

print(("Forbidden moves (x, y) with 1 <= x <= y <= %d. Every other move is in the maximal set.\n"):format(bound))
print(("%-14s %9s  %-11s  %s"):format("alpha", "forbidden", "P-positions", "those with y <= 4"))
for _, alpha in ipairs(alphas) do
  local b, count, small = beatty(alpha), 0, {}
  for x = 1, bound do
    for y = x, bound do
      if not b:admits(x, y) then
        count = count + 1
        if y <= 4 then small[#small + 1] = ("(%d,%d)"):format(x, y) end
      end
    end
  end
  assert(has_prescribed_positions(alpha), "search finds other P-positions for " .. alpha)
  print(("%-14s %9d  %-11s  %s"):format(alpha, count, "as wanted", table.concat(small, " ")))
end

local from, to = beatty("sqrt(99)/5"):witness(1, 120)
print(("\nA bounded search would miss some: for sqrt(99)/5, (1, 120) first joins (%d, %d) to (%d, %d).")
  :format(from[1], from[2], to[1], to[2]))

print("\nThe word W, and the s with W(s) = b and W(s+x) = a:")
for _, alpha in ipairs{"phi", "sqrt(2)"} do
  local b = beatty(alpha)
  local word = b:word(2100)
  print(("\n%-8s %s..."):format(alpha, word:sub(1, 24)))
  for x = 1, 3 do
    local shifts, read = b:shifts(x, 2000), {}
    for s = 0, 2000 do
      if word:sub(s + 1, s + 1) == "b" and word:sub(s + x + 1, s + x + 1) == "a" then read[#read + 1] = s end
    end
    assert(table.concat(shifts, " ") == table.concat(read, " "), "the shifts are not those of the word")
    print(("  x = %d: %s ...  (density %.3f)"):format(x, table.concat(shifts, " ", 1, 5), #shifts / 2001))
  end
end
