-- Strings joined, used as keys, searched and taken apart.
local seen, total = {}, 0
for i = 1, 3e5 do
  local key = i % 100 .. "," .. i % 37 .. ":" .. ("ab"):rep(i % 3)
  seen[key] = (seen[key] or 0) + 1
  total = total + #key:sub(2, -2) + key:byte(1) + key:find(":", 1, true) + tonumber(key:match("%d+"))
end
for key, count in pairs(seen) do total = total + #("%s=%d"):format(key, count) end
print(total)
