-- An assignment: the games in which a script is graded, and what each is worth.
-- Give the students this file, or a copy with fewer parts.
--
--   grade bot.lua --assignment NAME      a student's own check
--   grade class.zip --assignment NAME    the same marks, for the whole class
--
-- A script is tried in every position that can follow from each part's start. Random
-- moves earn nothing. Keep the starts large, so that a table of answers earns nothing either.

---@type AssignmentTable
return {
  title = "Homework 1", -- as its column is headed in the gradebook
  entry = "bot.lua",    -- the file that each student hands in

  -- A part has its marks, and any keys of nim.new. The script can tell these two apart by #g.heaps.
  parts = {
    {tokens = 400, moves = {1, 3, 4}, marks = 4},
    {rules = "nim", heaps = {5, 7, 9}, marks = 6},
  },
}
