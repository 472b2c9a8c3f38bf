-- (s,t)-Wythoff and its four parity games: all P-positions, in normal and misère play.
-- Usage: run st_and_parity [BOUND [LARGEST_S [LARGEST_T]]]
local bound, most_s, most_t = tonumber(arg[1]) or 199, tonumber(arg[2]) or 6, tonumber(arg[3]) or 7
local floor = math.floor

---The claim for (s,t)-Wythoff: x is the least number not yet used, and y = s*x + t*n, plus 1 in misère play.
---@param s integer
---@param t integer
---@param misere boolean
---@return fun(x: integer, y: integer): boolean
local function st_claim(s, t, misere)
  local partner, x, first, extra = {}, 0, 0, misere and 1 or 0
  if misere and s == 1 and t == 1 then partner, first, extra = {[0] = 1, 0, 2}, 2, 0 end
  for n = first, bound do
    while partner[x] do x = x + 1 end
    local y = s * x + t * n + extra
    if x <= bound then partner[x], partner[math.min(y, bound + 1)] = y, x end
  end
  return function(a, b) return partner[a] == b end
end

---The claim for one of the parity games.
---@param s integer
---@param t integer
---@param kind string
---@param misere boolean
---@return fun(x: integer, y: integer): boolean
local function parity_claim(s, t, kind, misere)
  if kind == "oo" then
    return function(x, y)
      if misere and x * y == 0 then return (x + y) % 2 == 1 end
      return x % 2 == 0 and y % 2 == 0
    end
  elseif kind == "ee" then
    local halved = st_claim(s, math.ceil(t / 2), misere)
    return function(x, y) return halved(floor(x / 2), floor(y / 2)) end
  end
  return function(x, y)
    if kind == "eo" then x, y = y, x end
    if x % 2 == (misere and 1 or 0) then return y < 2 end
    if x == 0 or s == 1 and t == 1 then return floor(y / 2) == 1 end
    return floor(y / 2) == floor((s * (misere and x - 1 or x) + t + 1) / 2)
  end
end

---The first few P-positions that search finds.
---@param rules Rules
---@param sorted boolean
---@return string
local function first_few(rules, sorted)
  local shown = {}
  for _, p in ipairs(rules:p_positions({40, 40}, {sorted = sorted})) do
    if #shown < 6 and (sorted or p[2] % 2 == 0) then shown[#shown + 1] = ("(%d,%d)"):format(p[1], p[2]) end
  end
  return table.concat(shown, " ")
end

---Prints the P-positions of a game for some (s, t).
---@param title string
---@param name string the rules, with a place for s and t
---@param rows integer[][]
local function show(title, name, rows)
  print(("%s\n\n  s,t  %-44s %s"):format(title, "normal", "misère"))
  for _, st in ipairs(rows) do
    local rules, sorted = nim.rules(name:format(st[1], st[2])), not name:find("parity")
    print(("  %d,%d  %-44s %s"):format(st[1], st[2], first_few(rules, sorted), first_few(rules:with{misere = true}, sorted)))
  end
  print()
end

show("(s,t)-Wythoff, x <= y", "st_wythoff:%d,%d", {{1, 2}, {2, 1}, {2, 2}, {3, 2}})
show("Odd-Even, where (x, y+1) is lost along with (x, y)", "parity_wythoff:%d,%d,oe", {{1, 1}, {1, 2}, {2, 3}, {3, 1}})

for _, kind in ipairs{"plain", "oo", "ee", "oe", "eo"} do
  for s = 1, most_s do
    for t = 1, most_t do
      local rules = kind == "plain" and nim.rules("st_wythoff", s, t) or nim.rules("parity_wythoff", s, t, kind)
      for _, misere in ipairs{false, true} do
        local claim = kind == "plain" and st_claim(s, t, misere) or parity_claim(s, t, kind, misere)
        local _, wrong = rules:with{misere = misere}:check(claim, {bound, bound})
        if wrong then error(("%s is not as claimed at (%d, %d)"):format(rules.name, wrong[1], wrong[2])) end
      end
    end
  end
  print(("%-5s  the description agrees with search for s <= %d, t <= %d and heaps <= %d, in both conventions")
    :format(kind, most_s, most_t, bound))
end
