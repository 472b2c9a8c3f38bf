local expect = {}

local function show(v)
  if type(v) ~= "table" then return type(v) == "string" and ("%q"):format(v) or tostring(v) end
  local parts = {}
  for key, item in pairs(v) do parts[#parts + 1] = ("%8s=%s"):format(tostring(key), show(item)) end
  table.sort(parts)
  return "{" .. table.concat(parts, ","):gsub(" +", " ") .. "}"
end

function expect.equal(got, want)
  if type(got) ~= type(want) or show(got) ~= show(want) then
    error(("got %s, want %s"):format(show(got), show(want)), 2)
  end
end

function expect.error(f, ...)
  local ok, message = pcall(f)
  for _, want in ipairs{...} do
    if ok or not message:find(want, 1, true) then
      error(("got %s, want an error with %q"):format(ok and "no error" or message, want), 2)
    end
  end
end

-- "1 2 3" as a list, or with from = 0 as a table of values.
function expect.numbers(text, from)
  local list, i = {}, from or 1
  for n in text:gmatch("%d+") do list[i], i = tonumber(n), i + 1 end
  return list
end

-- "(1,2) (3,5)" as a list of positions.
function expect.positions(text)
  local list = {}
  for position in text:gmatch("%b()") do list[#list + 1] = expect.numbers(position) end
  return list
end

-- Saves a script as NAME.lua, and returns the name.
function expect.script(name, text)
  local file = assert(io.open(name .. ".lua", "w"))
  file:write(text)
  file:close()
  return name
end

return expect
