-- Nim with some amounts forbidden, as in all_but:2,4.
local params = require "params"

local except = params.list("an amount", {...}, {2, 3, 5, 7})

return {
  name = "all_but:" .. table.concat(except, ","), about = "take any number but " .. table.concat(except, ", "),
  tokens = 30, moves = "any", except = except,
}
