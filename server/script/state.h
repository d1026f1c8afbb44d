/* The global `state` as bytes. JSON would turn ids into text where they are keys.
 *
 *   STATE_FORMAT, the seed that the script loaded with, and the hash of its text
 *   a count, and the names that are known (origins.h)
 *   the words of math.random
 *   for each hook that has overrun: its name, how often, and when its rest ends; then no name
 *   `state` as a value
 *   for each table, in the order of first mention: perhaps TAG_METATABLE and a value, then keys and
 *     values in turn, and TAG_END
 *   variables that have come to hold one of those tables, and their values in turn, and TAG_END
 *
 * A table's number is its place in that order, from 1. A value is a tag and its contents. The first
 * release wrote `state` alone, with the keys and values of each table straight after its tag. */
#ifndef SERVER_SCRIPT_STATE_H
#define SERVER_SCRIPT_STATE_H

#include "server/script/origins.h"

#define STATE_ATTACHMENT_KEY "lua"

enum {
    STATE_FORMAT = 0x80
};

typedef enum value_tag {
    TAG_END,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_STRING,
    TAG_TABLE,     /* Its first mention: TABLE_* as a byte, and what those call for. */
    TAG_AGAIN,     /* Any later one: the table's number. */
    TAG_CLASS,     /* One of the script's own tables, as a metatable or in one: its own name. */
    TAG_METATABLE, /* No value. The next one is the table's metatable, or false if it lost that. */
} value_tag;

enum {
    /* Its two names follow. A table without this flag has instead its serial number, less that of
     * the previous such table. */
    TABLE_HAS_ORIGIN = 1,
    TABLE_IS_UNCHANGED = 2,
};

_Static_assert(sizeof(lua_Number) == sizeof(uint64_t), "a float is kept as its bits");

/* state_edits.c: gives the restored `state` the keys that are new in this script's initial one, if
 * `adds_keys`, and points each new variable that named a part of that at the restored part. Either
 * way they are known from then on. */
void state_apply_edits(lua_State *lua, origin_index index, int variables, bool adds_keys);

#endif
