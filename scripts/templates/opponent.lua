-- An opponent: a function that is given the game and returns a move.
--
--   play NAME       play against it
--   verify NAME     find the smallest position where it throws a win away
--   help game       all that g offers

---@param g Game its own copy: g.tokens, g.heaps, g:moves(), g:after(move), g:children(), ...
---@return integer|Move|Game
return function(g)
  -- A move is an amount, such as 2, or a table, such as {heap = 1, count = 2}.
  -- The game one move on will do too, such as one of g:children().
  local moves = g:moves(100) -- no more than that, as a huge heap has too many to list

  -- Win at once if you can.
  for _, move in ipairs(moves) do
    if g:after(move).winner == g.turn then return move end
  end

  -- Your idea goes here. Until then, the first legal move will do.
  return moves[1]
end
