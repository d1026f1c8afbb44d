/* `truewake definitions` must name all that Lua has, and nothing else. What is missing goes in the
 * Lua files of tools/cli/definitions/. */
#include "levels/scenario/action.h"
#include "server/script/script_data.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

static program printed;

static void set_up(void) {
    printed = PROGRAM_RUN("definitions");
    cr_assert_eq(printed.status, 0);
}

static void tear_down(void) {
    program_free(&printed);
}

TestSuite(definitions, .init = set_up, .fini = tear_down);

static const char *find(const char *before, const char *name, const char *after) {
    char text[256];
    snprintf(text, sizeof text, "%s%s%s", before, name, after);
    return strstr(printed.out, text);
}

static size_t count(const char *text) {
    size_t found = 0;
    for (const char *at = printed.out; (at = strstr(at, text)) != NULL; at++) {
        found++;
    }
    return found;
}

static bool has_field(const char *name) {
    return find("---@field ", name, " ") || find("---@field ", name, "? ");
}

Test(definitions, they_have_each_hook_and_command) {
    for (script_hook hook = 0; hook < HOOK_COUNT; hook++) {
        cr_expect(find("---@field ", script_hook_name(hook), "? fun("), "on.%s",
                  script_hook_name(hook));
    }
    cr_expect_eq(count("? fun(") - count("handler? fun("), HOOK_COUNT);
    for (size_t i = 0; action_verb_at(i) != NULL; i++) {
        cr_expect(find("\nfunction command.", action_verb_at(i)->name, "("));
    }
    cr_expect(strstr(printed.out, "---@field mass number # All that it now carries"));
    lua_State *lua = luaL_newstate();
    cr_expect(luaL_dostring(lua, printed.out) == LUA_OK, "%s", lua_tostring(lua, -1));
    lua_close(lua);
}

/* A reload lets only those that change nothing run as the script loads. */
static void expect_function(const char *name) {
    static const char mark[] = "---@nodiscard";
    const char *at = find("\nfunction ", name, "(");
    cr_assert(at != NULL, "%s is not defined", name);
    if (strncmp(name, "game.", strlen("game.")) == 0) {
        cr_expect_eq(strncmp(at - strlen(mark), mark, strlen(mark)) == 0,
                     reload_is_reader(name + strlen("game.")),
                     "%s must be both %s and a reader in server/script/reload.c, or neither", name,
                     mark);
    }
}

Test(definitions, they_have_just_the_functions_that_a_script_finds) {
    folder_enter();
    folder_write("list.lua", "local methods = getmetatable(test.join 'Ann').methods\n"
                             "for prefix, all in pairs { ['game.'] = game, ['test.'] = test,\n"
                             "    ['player:'] = methods } do\n"
                             "  for name, value in pairs(all) do\n"
                             "    print(type(value) == 'function' and prefix .. name or name)\n"
                             "  end\n"
                             "end");
    program run = PROGRAM_RUN("rehearse", "offing", "--test", "list.lua");
    folder_leave();
    cr_assert_eq(run.status, 0, "%s", run.err);
    size_t functions = 0;
    for (const char *name = strtok(run.err, "\n"); name != NULL; name = strtok(NULL, "\n")) {
        if (strpbrk(name, ".:") != NULL) {
            expect_function(name);
            functions++;
        } else {
            cr_expect(has_field(name), "game.%s is not defined", name);
        }
    }
    cr_expect_eq(count("\nfunction ") - count("\nfunction command."), functions);
    program_free(&run);
}

/* Many fields show only now and then, so the keys are taken from the source. */
Test(definitions, they_have_each_key_that_the_server_reads_or_writes) {
    glob_t sources;
    regex_t access;
    cr_assert(glob("server/script/*.c", 0, NULL, &sources) == 0);
    cr_assert(regcomp(&access,
                      "[^_a-z](set|get|need)_[a-z]+\\(lua, ([a-z0-9]+, )?\"([a-z_]+)\"|"
                      "lua_setfield\\(lua, -2, \"([a-z_]+)\"",
                      REG_EXTENDED) == 0);
    size_t keys = 0;
    for (size_t i = 0; i < sources.gl_pathc; i++) {
        char *text = folder_read(sources.gl_pathv[i], NULL);
        regmatch_t parts[5];
        for (char *at = text; regexec(&access, at, 5, parts, 0) == 0;
             at += parts[0].rm_eo, keys++) {
            const regmatch_t part = parts[3].rm_so >= 0 ? parts[3] : parts[4];
            const char *key = at + part.rm_so;
            at[part.rm_eo] = '\0';
            const bool is_luas_own = key[0] == '_' || strcmp(key, "sort") == 0;
            cr_expect(is_luas_own || has_field(key), "%s: %s", sources.gl_pathv[i], key);
        }
        free(text);
    }
    cr_expect_gt(keys, 100);
    regfree(&access);
    globfree(&sources);
}
