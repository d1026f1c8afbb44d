/* One seed gives one result, whatever the addresses, the clock and the hashes of strings. */
#include "tests/server/fixture.h"
#include "tests/support/program.h"

TestSuite(script_order, .init = folder_enter, .fini = folder_leave);

/* `body` runs in `on.start`, and gives the match's result. */
static void rehearse(const char *body, char result[static 4096]) {
    char lua[4096];
    snprintf(lua, sizeof lua,
             "local function body() %s end function on.start() game.finish(body()) end", body);
    folder_write("rules.lua", lua);
    program run = PROGRAM_RUN("rehearse", "offing", "--rules", "rules.lua", "--bots", "1",
                              "--seconds", "1", "--rules-budget", "5000");
    cr_assert(run.status == 0 && strstr(run.out, "Result: "), "%s%s", run.out, run.err);
    const char *start = strstr(run.out, "Result: ") + strlen("Result: ");
    snprintf(result, 4096, "%.*s", (int)strcspn(start, "\n"), start);
    program_free(&run);
}

static void expect_result(const char *body, const char *due) {
    char result[4096];
    rehearse(body, result);
    cr_expect_str_eq(result, due);
}

Test(script_order, pairs_and_next_go_by_the_keys_alone) {
    expect_result(
        "local old, new = {}, function() end\n"
        "local keys = { 1, 2, 9, 70000, math.mininteger, -3, 0, -1e300, -0.5, 2.5, '',\n"
        "  'B', 'a', 'a\\0', 'harbour east', 'harbour west', 'é', false, true, old, new }\n"
        "local t, seen = {}, {}\n"
        "for i = #keys, 1, -1 do t[keys[i]] = i end\n"
        "for _, i in pairs(t) do seen[#seen + 1] = i assert(i == #seen) end\n"
        "for _, i in next, t do seen[#seen + 1] = i assert(i == #seen - #keys) end\n"
        "return #seen",
        "42");
}

Test(script_order, a_traversal_may_assign_remove_and_nest) {
    expect_result(
        "local function with_next(t) return next, t end\n"
        "for _, walk in ipairs { pairs, with_next } do\n"
        "  local t, trace = { 1, 2, 3, a = 4, b = 5, c = 6, d = 7 }, ''\n"
        "  for key, value in walk(t) do\n"
        "    local left = 0 for _ in walk(t) do left = left + 1 end\n"
        "    trace, t[key], t[2], t.b = trace .. key .. value .. left .. ' ', nil, nil, nil\n"
        "    t.d = t.d and 8\n"
        "    collectgarbage()\n"
        "  end\n"
        "  assert(trace == '117 334 a43 c62 d81 ' and next(t) == nil, trace)\n"
        "end\n"
        "local t = { a = 1, c = 2, e = 3 }\n"
        "assert(next(t, 'a') == 'c') t.b = 4 assert(next(t, 'a') == 'b')\n"
        "t.a, t.bb = nil, 5 assert(next(t, (next(t))) == 'bb')\n"
        "local proxy = setmetatable({}, { __pairs = function() return ipairs { 'own' } end })\n"
        "for _, value in pairs(proxy) do return value end",
        "\"own\"");
}

Test(script_order, a_sort_leaves_equal_items_as_they_were) {
    expect_result("for size = 0, 300, 13 do\n"
                  "  local list, plain = {}, {}\n"
                  "  for i = 1, size do list[i], plain[i] = { math.random(5), i }, -i end\n"
                  "  table.sort(list, function(a, b) return a[1] < b[1] end)\n"
                  "  table.sort(plain)\n"
                  "  for i = 2, size do\n"
                  "    local a, b = list[i - 1], list[i]\n"
                  "    assert(a[1] < b[1] or (a[1] == b[1] and a[2] < b[2]))\n"
                  "    assert(plain[i] == i - size - 1)\n"
                  "  end\n"
                  "end\n"
                  "return (pcall(table.sort, { 1, 'a' }))",
                  "false");
}

Test(script_order, nothing_tells_of_an_address_or_of_the_clock) {
    static const char body[] =
        "local t, f = {}, function() end\n"
        "math.randomseed()\n"
        "assert(tostring(t) ~= tostring({}) and tostring(t) == tostring(t))\n"
        "local own = setmetatable({}, { __tostring = function() return 'own' end })\n"
        "assert(tostring(own) == 'own' and ('%s'):format(own) == 'own')\n"
        "return { tostring(t), tostring(f), tostring(math.sin),\n"
        "  ('%s %d'):format(t, 5), math.random(1 << 40) }";
    char first[4096];
    rehearse(body, first);
    expect_result(body, first);
}

Test(script_order, json_has_its_keys_in_order_and_every_digit) {
    expect_result(
        "return game.encode { e = 1, d = 2.0, c = 0.1, b = 0.1 + 0.2, a = 1e300, [7] = 1 / 3 }",
        "\"{\\\"7\\\":0.3333333333333333,\\\"a\\\":1e+300,\\\"b\\\":0.30000000000000004,"
        "\\\"c\\\":0.1,\\\"d\\\":2.0,\\\"e\\\":1}\"");
    expect_result("for _ = 1, 2000 do\n"
                  "  local x = (math.random() - 0.5) * 10 ^ math.random(-300, 300)\n"
                  "  assert(game.decode(game.encode(x)) == x)\n"
                  "end\n"
                  "return { 0.1 + 0.2, 2 ^ 53 + 2, 5e-324 > 0 }",
                  "[0.30000000000000004,9007199254740994,true]");
}

Test(script_order, an_empty_result_is_an_object) {
    expect_result("return {}", "{}");
}
