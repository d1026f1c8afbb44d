#include "server/script/patterns.h"

#include "sim/number/assert.h"

#include <limits.h>
#include <lualib.h>
#include <string.h>

#define GSUB_KEY "truewake.gsub"

enum {
    MAX_STUDIED_BYTES = 256, /* Of a pattern. A longer one is taken at its worst. */
    MAX_LOOKAHEAD = 4,
};

static const double max_steps = 2e8;

typedef struct item {
    const char *start;
    size_t size;   /* Without its suffix. */
    char suffix;   /* One of *+-?, or 0. */
    bool is_class; /* It matches one byte, unlike %b, %f and %1. */
} item;

typedef struct cursor {
    const char *at, *end;
} cursor;

static void pass_set(cursor *c) {
    c->at += c->at < c->end && *c->at == '^';
    for (bool first = true; c->at < c->end; first = false) {
        const char letter = *c->at++;
        if (letter == ']' && !first) {
            return;
        }
        c->at += letter == '%' && c->at < c->end;
    }
}

/* False at the end. Captures match nothing, and are passed over. */
static bool next_item(cursor *c, item *found) {
    ASSERT(c->at <= c->end);
    while (c->at < c->end && (*c->at == '(' || *c->at == ')')) {
        c->at++;
    }
    if (c->at == c->end) {
        return false;
    }
    *found = (item){.start = c->at++, .is_class = true};
    if (*found->start == '[') {
        pass_set(c);
    } else if (*found->start == '%' && c->at < c->end) {
        const char letter = *c->at++;
        found->is_class = letter != 'b' && letter != 'f' && (letter < '0' || letter > '9');
        if (letter == 'b') {
            c->at += c->end - c->at >= 2 ? 2 : 0;
        } else if (letter == 'f' && c->at < c->end) {
            c->at++;
            pass_set(c);
        }
    }
    found->size = (size_t)(c->at - found->start);
    if (found->is_class && c->at < c->end && *c->at != '\0' && strchr("*+-?", *c->at) != NULL) {
        found->suffix = *c->at++;
    }
    return true;
}

/* Removes the bytes that a class matches from the text at the top of the stack, and counts them. */
static lua_Integer take_out(lua_State *lua, const item *class) {
    lua_getfield(lua, LUA_REGISTRYINDEX, GSUB_KEY);
    lua_insert(lua, -2);
    lua_pushliteral(lua, "(");
    lua_pushlstring(lua, class->start, class->size);
    lua_pushliteral(lua, ")");
    lua_concat(lua, 3);
    lua_pushliteral(lua, "");
    lua_call(lua, 3, 2);
    const lua_Integer count = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return count;
}

static bool share_a_byte(lua_State *lua, const item *a, const item *b) {
    char all[UCHAR_MAX + 1];
    for (size_t i = 0; i < sizeof all; i++) {
        all[i] = (char)i;
    }
    lua_pushlstring(lua, all, sizeof all);
    const lua_Integer alone = take_out(lua, a);
    lua_pushlstring(lua, all, sizeof all);
    take_out(lua, b);
    const lua_Integer left = take_out(lua, a);
    lua_pop(lua, 2);
    return left != alone;
}

/* Whether the items after a repetition could match a byte that the repetition also matches. If not,
 * as with
 * "%S+%s", the match goes on from only one of its lengths. */
static bool may_backtrack(lua_State *lua, const item *repeated, cursor rest) {
    item next;
    for (int i = 0; i < MAX_LOOKAHEAD; i++) {
        if (!next_item(&rest, &next) || (*next.start == '$' && next.start + 1 == rest.end)) {
            return false;
        }
        if (!next.is_class || share_a_byte(lua, repeated, &next)) {
            return true;
        }
        if (next.suffix == '\0' || next.suffix == '+') {
            return false;
        }
    }
    return true;
}

/* One step for each way to share the text among the repetitions, and twice as many for each option.
 * A repetition at the very end never goes back. Repetitions that cannot backtrack cost one pass
 * over the text in all; finding them is slow, and is done only with `study`. */
static double count_steps(lua_State *lua, cursor c, double length, bool study) {
    double steps = 1, passes = 1, repetitions = 0;
    for (item each; next_item(&c, &each);) {
        if (!each.is_class && each.start[1] == 'b') {
            steps *= length + 1;
        } else if (each.suffix == '?') {
            steps *= 2;
        } else if (each.suffix != '\0' && next_item(&(cursor){c.at, c.end}, &(item){0})) {
            if (study && !may_backtrack(lua, &each, c)) {
                passes = length + 1;
            } else {
                repetitions++;
                steps *= (length + repetitions) / repetitions;
            }
        }
    }
    return steps * passes;
}

bool pattern_is_quick(lua_State *lua, const char *pattern, size_t size, size_t length,
                      bool may_anchor) {
    const bool anchored = may_anchor && pattern[0] == '^';
    const cursor whole = {pattern + anchored, pattern + size};
    const double allowed = anchored ? max_steps : max_steps / ((double)length + 1);
    return count_steps(lua, whole, (double)length, false) <= allowed ||
           (size <= MAX_STUDIED_BYTES && count_steps(lua, whole, (double)length, true) <= allowed);
}

void patterns_open(lua_State *lua) {
    lua_getglobal(lua, LUA_STRLIBNAME);
    lua_getfield(lua, -1, "gsub");
    lua_setfield(lua, LUA_REGISTRYINDEX, GSUB_KEY);
    lua_pop(lua, 1);
}
