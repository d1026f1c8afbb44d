/* Turns a table of rows into a struct (in a header) and its schema (in a source file).
 *
 *   X(NUMBER,    name, help, unit, min, max, fallback)
 *   X(VECTOR,    name, help, unit, min, max, fallback, count)
 *   X(PLACE,     name, help, fallback)
 *   X(WHOLE,     name, help, min, max, fallback)
 *   X(FLAG,      name, help, fallback)
 *   X(CHOICE,    name, help, words, fallback)
 *   X(REFERENCE, name, help, target, fallback)
 *   X(TEXT,      name, help, capacity)
 *   X(PART,      name, help, type)
 *   X(FEW,       name, help, type, capacity)
 *   X(MANY,      name, help, type, limit)
 *
 * A row that came with a later version of the physics says so, as in X(SINCE(2, NUMBER), ...). It
 * must not be REQUIRED, because older recordings lack it. */
#ifndef SIM_SCHEMA_DECLARE_H
#define SIM_SCHEMA_DECLARE_H

#include "sim/schema/schema.h"

/* No coordinate is farther from the origin, so the difference of two fits 32 bits unsigned. */
#define PLACE_LIMIT UNITS(30000)

#define RECORD_DECLARE(type, ROWS) \
    typedef struct type {          \
        ROWS(RECORD_MEMBER)        \
    } type;                        \
    const sim_schema *type##_schema(void)

#define RECORD_DEFINE(type, ROWS)                                                                  \
    const sim_schema *type##_schema(void) {                                                        \
        typedef type record;                                                                       \
        static const sim_field fields[] = {ROWS(RECORD_FIELD)};                                    \
        static const sim_schema schema = {sizeof(record), fields, sizeof fields / sizeof *fields}; \
        return &schema;                                                                            \
    }

/* Counts the rows of any table: `0 TABLE(ONE_MORE_ROW)`. */
#define ONE_MORE_ROW(...) +1 /* NOLINT(bugprone-macro-parentheses): a term of a sum. */

/* The item of a PART, or null. */
#define PART_OF(part) ((part).count > 0 ? &(part).items[0] : NULL)

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names and types. */
#define RECORD_MEMBER(kind, name, help, ...) MEMBER_##kind(name, __VA_ARGS__)
#define MEMBER_SINCE(physics, kind)                  MEMBER_##kind
#define MEMBER_NUMBER(name, ...)                     decimal name;
#define MEMBER_VECTOR(name, unit, lo, hi, fallback, n) decimal name[n];
#define MEMBER_PLACE(name, ...)                      decimal name[3];
#define MEMBER_WHOLE(name, ...)                      int64_t name;
#define MEMBER_FLAG(name, ...)                       int64_t name;
#define MEMBER_CHOICE(name, ...)                     int64_t name;
#define MEMBER_REFERENCE(name, ...)                  int64_t name;
#define MEMBER_TEXT(name, capacity)                  char name[capacity];
#define MEMBER_PART(name, type)                      struct { uint32_t count; type items[1]; } name;
#define MEMBER_FEW(name, type, n)                    struct { uint32_t count; type items[n]; } name;
#define MEMBER_MANY(name, type, n)                   struct { uint32_t count; type *items; } name;

#define RECORD_FIELD(kind, key, text, ...) \
    {.name = #key, .help = text, .offset = offsetof(record, key), ROW_##kind(key, __VA_ARGS__)},
#define ROW_VALUES(what, in, lo, hi, otherwise, n) \
    .kind = what, .unit = in, .min = lo, .max = hi, .fallback = otherwise, .count = n
#define ROW_ITEMS(what, key, type, n) \
    .kind = what, .items_offset = offsetof(record, key.items), .schema = type##_schema, .count = n
#define ROW_SINCE(physics, kind)        .since = physics, ROW_##kind
#define ROW_NUMBER(key, ...)            ROW_VALUES(FIELD_NUMBER, __VA_ARGS__, 1)
#define ROW_VECTOR(key, ...)            ROW_VALUES(FIELD_NUMBER, __VA_ARGS__)
#define ROW_PLACE(key, otherwise)       ROW_VALUES(FIELD_PLACE, "m", -PLACE_LIMIT, PLACE_LIMIT, otherwise, 3)
#define ROW_WHOLE(key, ...)             ROW_VALUES(FIELD_WHOLE, "", __VA_ARGS__, 1)
#define ROW_FLAG(key, otherwise)        ROW_VALUES(FIELD_FLAG, "", 0, 1, otherwise, 1)
#define ROW_CHOICE(key, words, otherwise) \
    ROW_VALUES(FIELD_CHOICE, "", 0, (int64_t)(sizeof words / sizeof *words) - 2, otherwise, 1), .choices = words
#define ROW_REFERENCE(key, to, otherwise) \
    ROW_VALUES(FIELD_REFERENCE, "", 0, INT32_MAX, otherwise, 1), .target = to
#define ROW_TEXT(key, capacity)         .kind = FIELD_TEXT, .count = capacity
#define ROW_PART(key, type)             ROW_ITEMS(FIELD_PART, key, type, 1)
#define ROW_FEW(key, type, n)           ROW_ITEMS(FIELD_FEW, key, type, n)
#define ROW_MANY(key, type, n)          ROW_ITEMS(FIELD_MANY, key, type, n)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
