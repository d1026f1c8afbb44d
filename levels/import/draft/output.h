/* A file that an importer makes. It is written under a draft name, and renamed when all is well. */
#ifndef LEVELS_IMPORT_DRAFT_OUTPUT_H
#define LEVELS_IMPORT_DRAFT_OUTPUT_H

#include "levels/file/report.h"
#include "levels/file/source.h"

/* Start it zeroed. */
typedef struct output_file {
    char path[SOURCE_PATH_CAPACITY];
    char draft_path[SOURCE_PATH_CAPACITY];
} output_file;

typedef struct output_rules {
    const char *inputs[2];                  /* These are never replaced. Either may be null. */
    bool (*is_recording)(const char *path); /* Nor is a recording. May be null. */
    bool force;                             /* Whether other files may be. */
    level_report *errors;
} output_rules;

/* Names a file as `output`, with `ending` in place of its own unless that is null. */
bool output_name(output_file *file, const char *output, const char *ending, level_report *errors);

bool output_is_input(const output_file *file, const output_rules *rules);

/* Names it, and refuses a name that the rules do not let it take. */
bool output_claim(output_file *file, const char *output, const char *ending,
                  const output_rules *rules);

/* Reports `errno`, and returns false. */
bool output_cannot_write(const char *path, level_report *errors);

/* A path without its folders. */
const char *path_last_part(const char *path);

#endif
