-- Welter's game: Nim in which no two heaps may be equal, not even two empty ones.
return {
  about = "take any number from one heap, but no two heaps may be equal",
  heaps = {1, 5, 7, 10}, moves = "any", symmetric = true,

  ---@param ... integer the heaps
  ---@return boolean
  valid = function(...)
    local heaps = {...}
    for i = 2, #heaps do
      for earlier = 1, i - 1 do
        if heaps[earlier] == heaps[i] then return false end
      end
    end
    return true
  end,
}
