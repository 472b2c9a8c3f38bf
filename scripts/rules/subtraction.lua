-- A subtraction game. Its parameters are the amounts, as in subtraction:2,5,7.
local params = require "params"

local amounts = params.list("an amount", {...}, {1, 3, 4})
local list = table.concat(amounts, ",")

return {name = "subtraction:" .. list, about = "take one of the amounts " .. list, tokens = 20, moves = amounts}
