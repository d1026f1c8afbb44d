/* Records: structs that are declared once, as a table of fields.
 *
 * Class settings, the parts of a level and commands are all records. The table gives the struct,
 * its defaults, its range checks, its binary form, its JSON form and its help. A record with a
 * single field is written in JSON as that field alone, so a point is `[x, z]`. */
#ifndef SIM_SCHEMA_SCHEMA_H
#define SIM_SCHEMA_SCHEMA_H

#include "sim/number/decimal.h"
#include "sim/schema/bytes.h"
#include "sim/schema/problem.h"

#include <stddef.h>

/* A fallback may be a value, UNSET for an optional field, or this. */
#define REQUIRED (INT64_MIN + 1)

enum {
    NAME_CAPACITY = 64 /* Bytes of UTF-8, with the terminator. */
};

typedef enum field_kind {
    /* These are stored as `count` of int64_t. */
    FIELD_NUMBER,    /* Decimals; an array in JSON if there are several. */
    FIELD_PLACE,     /* Three decimals. JSON may give [x, z], which leaves y UNSET. */
    FIELD_WHOLE,     /* A plain integer. */
    FIELD_FLAG,      /* 0 or 1. */
    FIELD_CHOICE,    /* An index into `choices`. */
    FIELD_REFERENCE, /* An id or an index, which JSON gives by name. */

    FIELD_TEXT, /* char[count]: terminated UTF-8 with no control characters. */

    /* These are stored as a `count` and `items` that follow `schema`. */
    FIELD_PART, /* No item or one, in place; an object in JSON. */
    FIELD_FEW,  /* Up to `count` items, in place. */
    FIELD_MANY, /* Up to `count` items, on the heap. Only levels have these. */
} field_kind;

typedef enum field_target {
    TARGET_NONE,
    TARGET_CLASS,  /* An index into the level's classes. */
    TARGET_SOLID,  /* An index into the level's solids. */
    TARGET_BERTH,  /* An index into the level's berths. */
    TARGET_BOAT,   /* A sim_id. */
    TARGET_PERSON, /* A sim_id. */
    TARGET_WATER,  /* A sim_id. */
    TARGET_ROPE,   /* A sim_id. */
} field_target;

typedef struct sim_schema sim_schema;

typedef struct sim_field {
    const char *name;
    const char *help;
    const char *unit;
    field_kind kind;
    field_target target;
    uint32_t count;
    uint32_t since; /* The first version of the physics that has it; 0 if all do. */
    size_t offset;
    size_t items_offset;
    int64_t min, max, fallback;
    const char *const *choices; /* Ends with null. */
    const sim_schema *(*schema)(void);
} sim_field;

struct sim_schema {
    size_t size;
    const sim_field *fields;
    size_t field_count;
};

const sim_field *schema_find(const sim_schema *schema, const char *name);

static inline bool field_is_list(const sim_field *field) {
    return field->kind > FIELD_TEXT;
}

/* What a field that is not text or a list holds when it is left out. */
static inline int64_t field_default(const sim_field *field) {
    return field->fallback == REQUIRED ? UNSET : field->fallback;
}

/* A record's storage, by field. As with strchr, constness is the caller's to keep. */
int64_t *field_values(const sim_field *field, const void *record);
char *field_text(const sim_field *field, const void *record);
uint32_t field_item_count(const sim_field *field, const void *record);
void *field_item(const sim_field *field, const void *record, uint32_t index);

/* Whether a field holds what record_init gives it. */
bool field_is_default(const sim_field *field, const void *record);

/* Replaces a list by `count` items at their defaults. False if they are too many for the field or
 * for memory. */
bool field_reset_items(const sim_field *field, void *record, uint32_t count);

/* Sets every field to its fallback; a required one is left UNSET. */
void record_init(const sim_schema *schema, void *record);

/* Frees what FIELD_MANY lists hold, and leaves them empty. */
void record_free(const sim_schema *schema, void *record);

/* A deep copy into uninitialised `to`. False if memory runs out; `to` then needs no freeing. */
bool record_copy(const sim_schema *schema, void *to, const void *from);

bool record_equal(const sim_schema *schema, const void *a, const void *b);

/* Whether `size` bytes are UTF-8 with no control characters. */
bool text_is_plain(const char *text, size_t size);

/* Whether a file holds at most a byte order mark and white space, in any encoding. */
bool text_is_blank(const uint8_t *bytes, size_t size);

/* Checks ranges, text and required fields, down through every list. */
bool field_check(const sim_field *field, const void *record, sim_problem *problem);
bool record_check(const sim_schema *schema, const void *record, sim_problem *problem);

/* Checks that every field that is later than a version of the physics is left at its fallback. */
bool record_check_physics(const sim_schema *schema, const void *record, uint32_t physics,
                          sim_problem *problem);

/* The binary form names only the fields that differ from their fallback, by position. So a table
 * may grow at its end, but released rows and their fallbacks must stay as they are. */
void record_encode(const sim_schema *schema, const void *record, byte_writer *writer);

/* The same, without the fields that are later than a version of the physics. */
void record_encode_for_physics(const sim_schema *schema, const void *record, uint32_t physics,
                               byte_writer *writer);

/* Decodes and checks. On failure `record` needs no freeing. */
bool record_decode(const sim_schema *schema, void *record, byte_reader *reader,
                   sim_problem *problem);

#endif
