max_line_length = 120
files["tools/clients/examples/love"] = { std = "luajit+love" }
files["tests/examples/love"] = { std = "luajit+love" }
files["levels/stock/levels"] = { std = "lua54", globals = { "on", "state" }, read_globals = { "game", "command" } }
files["tests/release"] = files["levels/stock/levels"]
files["tests/examples/love/rules.lua"] = files["levels/stock/levels"]
files["tests/golden/rules"] = files["levels/stock/levels"]
files["tests/tools/cli/rehearse"] = files["levels/stock/levels"]
files["tests/windows/game"] = files["levels/stock/levels"]
files["**/*_test.lua"] = { read_globals = { "test" } }
files["tools/cli/definitions"] = { std = "lua54", globals = { "game", "on", "state", "test" }, ignore = { "21", "241" } }
files["tests/godot/levels"] = files["levels/stock/levels"]
