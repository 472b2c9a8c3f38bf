-- Coroutines and protected calls.
local numbers = coroutine.wrap(function()
  for i = 1, 5e5 do coroutine.yield(i) end
end)
local total = 0
for i in numbers do total = total + select(2, pcall(math.abs, -i)) end
print(total)
