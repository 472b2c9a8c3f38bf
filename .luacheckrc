std = "lua51"
read_globals = {"nim", "fusc", "bigint", "beatty", "bit"}
max_line_length = 140
exclude_files = {"**/node_modules"}

-- The file for the language server is where those globals are defined.
files["scripts/types/nimlab.lua"] = {globals = read_globals}
