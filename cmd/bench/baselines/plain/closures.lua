-- Closures made and called.
local function counter(step)
  local count = 0
  return function()
    count = count + step
    return count
  end
end
local total = 0
for i = 1, 1e6 do
  local next_count = counter(i % 5)
  total = total + next_count() + next_count()
end
print(total)
