-- Theorems about the Wythoff games, each proved for all heap sizes from the rules alone.
-- Usage: run theorems

---@param rules Rules
---@param value? integer
---@return Proof
local function prove(rules, value) return (assert(rules:prove{value = value})) end

---Proves that a proved set is exactly the positions that satisfy a linear claim. In a game
---with no moves every position is lost, so that game's P-positions are the claim itself.
---@param proof Proof
---@param claim fun(x: integer, y: integer): boolean
local function prove_exactly(proof, claim)
  local claimed = assert(nim.rules{heaps = {0, 0}, moves = {}, valid = claim}:prove{numeration = proof.numeration})
  assert(proof:equals(claimed), tostring(proof) .. " is not as claimed")
end

local wythoff = prove(nim.rules("wythoff"))
print("Wythoff's game: the P-positions are " .. wythoff:describe() .. ".")
for _, name in ipairs{"r_wythoff", "e_wythoff"} do
  assert(prove(nim.rules(name)):equals(wythoff))
  print(name .. " has the same P-positions.")
end

local phi, forbidden = beatty("phi"), {}
for x = 1, 10 do
  for y = x, 10 do
    local admitted = wythoff:admits{x, y}
    assert(admitted == phi:admits(x, y))
    if not admitted then forbidden[#forbidden + 1] = ("(%d,%d)"):format(x, y) end
  end
end
print("\nOf the moves with 1 <= x <= y <= 10, all can be added to Wythoff's game but\n  " .. table.concat(forbidden, " "))

-- Keeping one token in each heap gives the same game, with 1 added to every position.
local raised = nim.rules("r_wythoff"):with{valid = function(x, y) return x >= 1 and y >= 1 end}
print("\nR-Wythoff's positions of value 1, plus 1 in each heap, are\n  " .. prove(raised, 1):describe() .. ".")

print("\n(s,t)-Wythoff: one heap's digits end in an even number of zeros, and the other's have one more zero.")
for _, st in ipairs{{1, 2}, {1, 3}, {2, 1}, {2, 2}} do
  local proof = prove(nim.rules("st_wythoff", st[1], st[2]))
  assert(proof:describe():find("one more zero$"))
  print(("  (%d,%d) in %s"):format(st[1], st[2], proof.numeration))
end

local floor = math.floor
for s = 1, 2 do
  for t = 1, 3 do
    for _, misere in ipairs{false, true} do
      local shift = misere and 1 or 0
      local function odd_odd(x, y)
        if misere and (x == 0 or y == 0) then return (x + y) % 2 == 1 end
        return x % 2 == 0 and y % 2 == 0
      end
      local function odd_even(x, y)
        if x % 2 == shift then return y < 2 end
        if x == 0 or s == 1 and t == 1 then return floor(y / 2) == 1 end
        return floor(y / 2) == floor((s * (x - shift) + t + 1) / 2)
      end
      for kind, claim in pairs{oo = odd_odd, oe = odd_even, eo = function(x, y) return odd_even(y, x) end} do
        local rules = nim.rules("parity_wythoff", s, t, kind):with{misere = misere}
        prove_exactly(assert(rules:prove{numeration = 2}), claim)
      end
    end
  end
end
print("\nOdd-Odd, Odd-Even and Even-Odd are as described, for s <= 2 and t <= 3, in both conventions.")

prove_exactly(prove(nim.rules("bridge:odd")), function(x, y)
  local a, b = math.min(x, y), math.max(x, y)
  return b == 0 or a % 2 == 1 and b == a + 1
end)
for k = 1, 4 do
  prove_exactly(prove(nim.rules("bridge", k)), function(x, y)
    local a, b = math.min(x, y), math.max(x, y)
    local r = a % (2 * k + k % 2)
    return r < k and b == a or r >= k and (r - k) % 2 == 0 and b == a + 1
  end)
end
print("The bridge games are as described, for the odd numbers and for each single k up to 4.")

local two_heaps = prove(nim.rules{heaps = {1, 1}, moves = "any"})
for k = 1, 16 do
  for l = 1, 16 do assert(two_heaps:admits{k, l} == (k ~= l)) end
end
print("For k, l <= 16, the move (k, l) keeps the P-positions of two-heap Nim just if k and l differ.")
