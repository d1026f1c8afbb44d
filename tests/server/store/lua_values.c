/* The store's calls in Lua: all that `state` could hold comes back, and plain data is plain JSON.
 */
#include "tests/server/store/fixture.h"

TestSuite(store_lua, .init = folder_enter, .fini = keeper_close);

/* Runs the first tick of a sitting, in which no hook may fail. */
static void sit(const char *script) {
    folder_write("rules.lua", script);
    keeper_start((tw_server_desc){SUPERVISED, .rules = "rules.lua", .rules_budget_ms = 10000});
    keeper_run(1);
    cr_assert(strstr(keeper_log, "done\n") != NULL && strstr(keeper_log, "failed") == NULL, "%s",
              keeper_log);
}

Test(store_lua, plain_data_is_plain_json_and_the_rest_is_marked) {
    sit("function on.start()\n"
        "  game.store('a', { gold = 12, rate = 2.0, holds = { 'rum', 'tar' }, ok = false })\n"
        "  game.store('b', { name = 'Tern', [7] = 1 / 0, ['$ref'] = '\\0\\255' })\n"
        "  local ring = {} ring.next = ring game.store('c', ring)\n"
        "  game.store('d', 'say \"aye\"\\n') game.store('e', {})\n"
        "  print('done')\n"
        "end");
    cr_assert_str_eq(keeper_read("a"),
                     "{\"gold\":12,\"holds\":[\"rum\",\"tar\"],\"ok\":false,\"rate\":2.0}");
    cr_assert_str_eq(keeper_read("b"), "{\"name\":\"Tern\",\"$pairs\":[[7,{\"$number\":\"inf\"}],"
                                       "[\"$ref\",{\"$bytes\":\"00ff\"}]]}");
    cr_assert_str_eq(keeper_read("c"),
                     "{\"$root\":{\"$ref\":1},\"$tables\":[{\"next\":{\"$ref\":1}}]}");
    keeper_stop();
    cr_assert_str_eq(operator_ask(STORE_FILE, "SELECT min(json_valid(value)), max(typeof(value)), "
                                              "min(typeof(value)) FROM keys"),
                     "1|text|text");
}

/* Each value is made afresh from its seed, and compared shape for shape. */
#define RANDOM_VALUES                                                                             \
    "local scalars = { 0, -0.0, 1.0, 0.1, 1e300, 5e-324, 2^53, math.mininteger, "                 \
    "math.maxinteger,\n"                                                                          \
    "  1 / 0, -1 / 0, true, false, '', '$pairs', '$root', 'Ærø', '\\0', '\\xff', '\\127', "     \
    "'\\\\u0000',\n"                                                                              \
    "  '/* \"2\" */', '\\u{feff}', '\\u{a0}', '\\t\\r' }\n"                                       \
    "local function make(seed)\n"                                                                 \
    "  math.randomseed(seed)\n"                                                                   \
    "  local made = {}\n"                                                                         \
    "  local function pick(depth)\n"                                                              \
    "    local kind = math.random(6)\n"                                                           \
    "    if kind == 1 and #made > 0 then return made[math.random(#made)] end\n"                   \
    "    if kind < 4 or #made > 40 then return scalars[math.random(#scalars)] end\n"              \
    "    local t = {} made[#made + 1] = t\n"                                                      \
    "    for i = 1, math.random(0, 4) do\n"                                                       \
    "      local key = kind == 4 and i or scalars[math.random(#scalars)]\n"                       \
    "      t[key] = pick(depth + 1)\n"                                                            \
    "    end\n"                                                                                   \
    "    return math.random(8) == 1 and setmetatable(t, made[math.random(#made)]) or t\n"         \
    "  end\n"                                                                                     \
    "  return pick(0)\n"                                                                          \
    "end\n"                                                                                       \
    "local function same(a, b, met)\n"                                                            \
    "  if type(a) ~= 'table' or type(b) ~= 'table' then\n"                                        \
    "    return a == b and math.type(a) == math.type(b) and (a ~= 0 or 1 / a == 1 / b)\n"         \
    "  end\n"                                                                                     \
    "  if met[a] or met[b] then return met[a] == b end\n"                                         \
    "  met[a], met[b] = b, a\n"                                                                   \
    "  for key in pairs(b) do if a[key] == nil then return false end end\n"                       \
    "  for key, value in pairs(a) do if not same(value, b[key], met) then return false end end\n" \
    "  return same(getmetatable(a), getmetatable(b), met)\n"                                      \
    "end\n"                                                                                       \
    "function on.start() for i = 1, 400 do game.store(i, make(i)) end print('done') end\n"        \
    "function on.resume()\n"                                                                      \
    "  for i = 1, 400 do assert(same(make(i), game.load(i), {}), i) end print('done')\n"          \
    "end\n"

Test(store_lua, random_values_come_back_the_same_after_a_restart) {
    sit(RANDOM_VALUES);
    keeper_stop();
    sit(RANDOM_VALUES);
}

#define ODD_VALUES                                                                            \
    "local Ship = {} Ship.__index = Ship function Ship:hail() return 'ahoy' end\n"            \
    "function on.start()\n"                                                                   \
    "  local chain, key = nil, { 1 }\n"                                                       \
    "  for i = 1, 3000 do chain = { [0] = chain } end\n"                                      \
    "  game.store('odd', { chain = chain, nan = 0 / 0, [key] = key, ship = setmetatable({}, " \
    "Ship),\n"                                                                                \
    "                      heir = setmetatable({}, { __index = Ship }) })\n"                  \
    "  print('done')\n"                                                                       \
    "end\n"                                                                                   \
    "function on.resume()\n"                                                                  \
    "  collectgarbage()\n"                                                                    \
    "  local odd, length, keyed = game.load('odd'), 0, false\n"                               \
    "  while odd.chain do odd.chain, length = odd.chain[0], length + 1 end\n"                 \
    "  for key, value in pairs(odd) do keyed = keyed or key == value end\n"                   \
    "  assert(length == 3000 and odd.nan ~= odd.nan and keyed)\n"                             \
    "  assert(getmetatable(odd.ship) == Ship and odd.heir:hail() == 'ahoy')\n"                \
    "  assert(game.load('odd') ~= game.load('odd'))\n"                                        \
    "  print('done')\n"                                                                       \
    "end\n"

Test(store_lua, classes_tables_as_keys_and_any_depth_come_back) {
    sit(ODD_VALUES);
    keeper_stop();
    sit(ODD_VALUES);
    keeper_stop();
    sit("local loads, why = pcall(game.load, 'odd')\n"
        "assert(not loads and why:find('only a hook can load it'))\n"
        "function on.resume() assert(getmetatable(game.load('odd').ship) == nil) print('done') "
        "end");
}

Test(store_lua, keys_come_in_pages_and_nil_removes_one) {
    sit("function on.start()\n"
        "  for i = 1, 250 do game.store(('gold/%03d'):format(i), i) end\n"
        "  game.store('gold/002', nil) game.store('golden', false)\n"
        "  assert(game.load('gold/002') == nil and game.load('golden') == false)\n"
        "  assert(table.concat(game.keys('gold/', nil, 2), ' ') == 'gold/001 gold/003')\n"
        "  assert(table.concat(game.keys('gold/', 'gold/248'), ' ') == 'gold/249 gold/250')\n"
        "  assert(#game.keys() == 100 and #game.keys('', '', 1000) == 250 and #game.keys('x') == "
        "0)\n"
        "  assert(game.now() == 1893456000 and math.type(game.now()) == 'integer')\n"
        "  print('done')\n"
        "end");
}

Test(store_lua, a_bad_call_names_its_cause_and_stores_nothing) {
    keeper_start((tw_server_desc){SUPERVISED});
    keeper_write("noise", "\xff\xfe\x01");
    keeper_write("ref", "[{\"$ref\": 1}]");
    keeper_write("edited", "{\"$gold\": 01, \"list\": [1, null, 3],}");
    keeper_run(1);
    keeper_stop();
    sit("local function fails(cause, call, ...)\n"
        "  local ok, why = pcall(call, ...)\n"
        "  assert(not ok and why:find(cause, 1, true), cause .. ' / ' .. tostring(why))\n"
        "end\n"
        "fails('cannot store as it loads', game.store, 'k', 1)\n"
        "assert(game.load('edited')['$gold'] == 1 and game.load('edited').list[3] == 3)\n"
        "function on.resume()\n"
        "  fails('think: a function cannot be stored', game.store, 'k', { { think = print } })\n"
        "  fails('at most 256 KiB', game.store, 'k', ('x'):rep(1 << 18))\n"
        "  fails('at most 256 KiB', game.store, 'k', { ('\\1'):rep(250000), 1 })\n"
        "  fails('value expected', game.store, 'k')\n"
        "  fails('string expected', game.store, nil, 1)\n"
        "  fails('zero byte', game.store, 'k\\0', 1)\n"
        "  fails('1 to 255 bytes', game.load, '')\n"
        "  fails('limit: must be from 1 to 1000', game.keys, '', '', 1001)\n"
        "  fails('\"noise\" is not JSON', game.load, 'noise')\n"
        "  fails('\"ref\" has a malformed $ref', game.load, 'ref')\n"
        "  fails('4096 writes', function() for i = 1, 5000 do game.store('n', i) end end)\n"
        "  assert(game.load('k') == nil and game.load('n') == 4096)\n"
        "  print('done')\n"
        "end");
}

Test(store_lua, what_on_save_stores_is_in_that_save) {
    sit("function on.save() game.store('saved', game.tick()) end print('done')");
    cr_assert(tw_server_save(keeper, "a.twr") == TW_OK);
    keeper_stop();
    keeper_start((tw_server_desc){.resume = "a.twr"});
    cr_assert_str_eq(keeper_read("saved"), "1");
}
