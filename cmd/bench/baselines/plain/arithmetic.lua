-- The longest Collatz sequence: loops and arithmetic.
local longest = 0
for start = 1, 5e4 do
  local n, steps = start, 0
  while n > 1 do
    n = n % 2 == 0 and math.floor(n / 2) or 3 * n + 1
    steps = steps + 1
  end
  longest = math.max(longest, steps)
end
print(longest)
