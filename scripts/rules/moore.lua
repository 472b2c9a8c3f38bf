-- Moore's Nim, as in moore:3.
local params = require "params"

local k = params.whole("k", params.at_most(1, ...), 2)

return {
  name = "moore:" .. k, about = ("take any amounts from up to %d heaps at once"):format(k), heaps = {2, 3, 5, 6},

  ---@param ... integer the amount from each heap
  ---@return boolean
  vectors = function(...)
    local touched = 0
    for _, amount in ipairs{...} do
      if amount > 0 then touched = touched + 1 end
    end
    return touched <= k
  end,
}
