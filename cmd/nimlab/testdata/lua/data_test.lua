-- nim.save and nim.load.
local expect = require "expect"

local function read(name)
  local file = assert(io.open(name, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

local function write(name, text)
  local file = assert(io.open(name, "wb"))
  file:write(text)
  file:close()
end

local function round_trip(value)
  nim.save("data.lua", value)
  return nim.load("data.lua")
end

-- The order is fixed, whatever order the keys were set in.
nim.save("data.lua", {z = true, "first", [10] = 0.5, ["end"] = {4, 8}, a = {{}}, [-1] = "é", [false] = 1})
expect.equal(read("data.lua"), [[
return {
  "first",
  [false] = 1,
  [-1] = "é",
  [10] = 0.5,
  a = {
    {},
  },
  ["end"] = {4, 8},
  z = true,
}
]])

-- Every byte and every number comes back exactly.
local bytes = {}
for byte = 0, 255 do bytes[#bytes + 1] = string.char(byte) .. "1" end
for _, value in ipairs{
  table.concat(bytes), "\239\187\191", "\r\n]]", "", false, 0.1 + 0.2, 2 ^ 53 - 1, -2 ^ 63, 1e308, 5e-324, math.huge, -math.huge,
} do
  assert(round_trip(value) == value and round_trip{[value] = value}[value] == value, value)
end
local not_a_number = round_trip(0 / 0)
assert(not_a_number ~= not_a_number)
expect.equal(round_trip{1, nil, 3, [6e7] = 4, [1.5] = 5}, {1, nil, 3, [6e7] = 4, [1.5] = 5})

local large = {}
for i = 1, 3000 do large[i], large["key " .. i] = {i}, math.random() end
local loaded = round_trip(large)
for i = 1, 3000 do assert(loaded[i][1] == i and loaded["key " .. i] == large["key " .. i]) end

local function nested(depth) return depth == 0 and 1 or {inner = nested(depth - 1)} end
expect.equal(round_trip(nested(100)), nested(100))

-- What cannot be saved is refused by its place, and the file stays as it was.
nim.save("data.lua", {1, 2})
local circle, wide = {list = {}}, ("x"):rep(1e6)
circle.list[1] = circle
for _ = 1, 40 do wide = {wide, wide, {}} end
for value, want in pairs{
  [circle] = "value.list[1] is a table that holds itself", [{a = {print}}] = "value.a[1] is a function", [{nim.new()}] = "is a game",
  [{[{}] = 1}] = "as a key", [nested(101)] = "100 deep", [wide] = "16 MiB",
} do
  expect.error(function() nim.save("data.lua", value) end, want)
end
expect.error(function() nim.save("data.lua") end, "got nil")
expect.error(function() nim.save("nowhere/data.lua", 1) end, "cannot write nowhere/data.lua")
expect.equal(nim.load("data.lua"), {1, 2})

-- Loading runs no code, and takes a file as an editor may have saved it.
for _, code in ipairs{"io.open('ran', 'w') return 1", "return {io.open('ran', 'w')}", "return {function() end}", "return nim", ""} do
  write("code.lua", code)
  expect.error(function() nim.load("code.lua", {}) end, "not plain data")
end
assert(not io.open("ran"))
write("edited.lua", "\239\187\191-- my notes\r\nreturn {\r\n  best = -3,\r\n}\r\n")
expect.equal(nim.load("edited.lua"), {best = -3})
write("cut.lua", "return {1,")
expect.error(function() nim.load("cut.lua", {}) end, "cut.lua:1")
expect.error(function() nim.load("missing.lua") end, "missing.lua")
expect.equal(nim.load("missing.lua", false), false)

-- An opponent can use neither, but can require what was saved.
nim.save("book.lua", {[5] = 1})
write("reader.lua", "local book = require 'book' return function(g) return book[g.tokens] end")
expect.equal(nim.opponent("reader"):choose(nim.new(5)).count, 1)
for _, call in ipairs{"nim.save('book.lua', 1)", "nim.load('book.lua')"} do
  write("writer.lua", "return function() " .. call .. " end")
  assert(nim.match("writer", "naive").reason:find("cannot use this"))
end
