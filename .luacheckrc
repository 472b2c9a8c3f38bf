std = "lua51"
read_globals = {"nim", "fusc", "bigint", "beatty", "bit"}
max_line_length = 140
exclude_files = {"**/node_modules"}

-- The files for the language server are where those globals are defined, and the standard ones extended.
-- An annotation cannot be broken over lines.
local declarations = {
  globals = {"nim", "fusc", "bigint", "beatty", "bit", "table", "math", "load", "xpcall"},
  max_comment_line_length = false,
}
files["scripts/types/nimlab.lua"] = declarations
files["builtins/nim/types.lua"] = declarations
