local memo = {}
local function wins(g)
  if memo[g:key()] == nil then
    local won = false
    for _, move in ipairs(g:moves()) do won = won or not wins(g:after(move)) end
    memo[g:key()] = won
  end
  return memo[g:key()]
end
return function(g)
  local count = 0
  for _, move in ipairs(g:moves()) do count = count + (wins(g:after(move)) and 0 or 1) end
  assert(g:outcome() == (count > 0 and "win" or "loss") and #g:winning_moves() == count)
  assert(count == 0 or not wins(g:after(g:best())))
  return g:moves()[math.random(#g:moves())]
end