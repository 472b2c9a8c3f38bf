-- Checks for the parameters of rules. Their errors point to the script that asked.
local params = {}

---@param name string
---@param value any
---@param want string
local function refuse(name, value, want)
  local got = type(value) == "string" and ("%q"):format(value) or tostring(value)
  error(("%s: got %s, want %s"):format(name, got, want), 3)
end

---@param value any
---@param least integer
---@param most integer
---@return boolean
local function within(value, least, most)
  return type(value) == "number" and value % 1 == 0 and value >= least and value <= most
end

---Refuses too many parameters, and else returns them as they are.
---@param count integer
---@param ... any
---@return any ...
function params.at_most(count, ...)
  if select("#", ...) > count then refuse("parameters", select("#", ...), "at most " .. count) end
  return ...
end

---A whole number from least (1) to most (a million).
---@param name string
---@param value any
---@param default integer
---@param least? integer
---@param most? integer
---@return integer
function params.whole(name, value, default, least, most)
  least, most = least or 1, most or 1e6
  if value == nil then return default end
  if not within(value, least, most) then refuse(name, value, ("a whole number from %d to %d"):format(least, most)) end
  return value
end

---A list of whole numbers, each 1 or more.
---@param name string
---@param values any[]
---@param default integer[]
---@return integer[]
function params.list(name, values, default)
  for _, value in ipairs(values) do
    if not within(value, 1, 2^53 - 1) then refuse(name, value, "a whole number, 1 or more") end
  end
  return #values > 0 and values or default
end

---One of some words, in any case. The first is the default.
---@param name string
---@param value any
---@param words string[]
---@return string
function params.word(name, value, words)
  for _, word in ipairs(words) do
    if value == nil or tostring(value):lower() == word then return word end
  end
  refuse(name, value, "one of " .. table.concat(words, ", "))
  return ""
end

return params
