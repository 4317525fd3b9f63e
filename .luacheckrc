std = "lua54"
read_globals = { "llrw" }
max_line_length = 100
