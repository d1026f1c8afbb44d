/* A level's JSON while an importer builds it. */
#ifndef LEVELS_IMPORT_DRAFT_DRAFT_H
#define LEVELS_IMPORT_DRAFT_DRAFT_H

#include "levels/import/draft/options.h"
#include "levels/json/names.h"
#include "levels/json/node.h"
#include "sim/level/level.h"

#include <stdio.h>

#define LEVEL_MAX_METRES (2.0 * PLACE_LIMIT / DECIMAL_ONE)

enum {
    DRAFT_MAX_LISTS = 64
};

typedef struct level_draft {
    const import_options *options;
    import_notes *notes;
    json_file file; /* Its path is the output's. */
    cJSON *terrain;
    level_desc settings; /* Set its size before adding anything. */
    name_table names;
    uint32_t counts[DRAFT_MAX_LISTS]; /* Items so far in each list, by its index among the level's
                                         fields. */
    bool out_of_memory;
    char heights_path[SOURCE_PATH_CAPACITY]; /* Where an importer may write a heightmap. */
    bool wrote_heights, from_tiles;
} level_draft;

/* Starts with a name and a sea. Free it whether or not this succeeds. */
bool draft_init(level_draft *draft, const import_options *options, import_notes *notes);
void draft_free(level_draft *draft);

/* A failure to get memory is noted in the draft, so these need no checks and take a null object. */
cJSON *draft_put(level_draft *draft, cJSON *object, const char *key, cJSON *value);
void draft_put_text(level_draft *draft, cJSON *object, const char *key, const char *text);
void draft_put_number(level_draft *draft, cJSON *object, const char *key, double value);

/* Rounds to a ten-thousandth. A null `key` appends to a list. */
void draft_put_numbers(level_draft *draft, cJSON *object, const char *key, const double *values,
                       int count);

/* Makes text fit for a name: plain, short enough and, with a `target`, not yet taken. */
void draft_make_name(const level_draft *draft, field_target target, const char *text,
                     char name[NAME_CAPACITY]);

/* Takes over `item` and appends it to one of the level's lists. An item that the level would refuse
 * is dropped with a warning about `origin`. */
bool draft_add(level_draft *draft, const char *list, cJSON *item, const char *origin);

/* Writes the heightmap, with 65535 for white. */
bool draft_write_heights(level_draft *draft, const uint16_t *shades, uint32_t columns,
                         uint32_t rows);

/* Of a map that tells only land from water. */
typedef struct map_heights {
    double bed, sea, land;
} map_heights;

bool draft_choose_heights(level_draft *draft, map_heights *heights);

void draft_print(const level_draft *draft, FILE *out);

#define draft_fail(draft, ...) \
    report_add(&(draft)->notes->errors, (draft)->options->input, "", __VA_ARGS__)
#define draft_assume(draft, ...) report_add(&(draft)->notes->assumed, "", "", __VA_ARGS__)
#define draft_warn(draft, ...) report_add(&(draft)->notes->warnings, "", "", __VA_ARGS__)

/* Reports a problem whose path is a key of `options->grid`, under that option's name. */
bool draft_fail_option(level_draft *draft, const sim_problem *problem);

/* Refuses each option of the terrain that is not among `allowed`: " cell byte_order ". */
bool draft_allow_options(level_draft *draft, const char *noun, const char *allowed);

/* Refuses what is too large, with the options that would make it fit. `crop_cells` is how many
 * samples or tiles would fit each way. */
bool draft_check_span(level_draft *draft, const double metres[2], const double crop_cells[2],
                      const char *more_advice);

static inline double draft_real(decimal value, double otherwise) {
    return given(value) ? (double)value / (double)DECIMAL_ONE : otherwise;
}

#endif
