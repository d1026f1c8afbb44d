/* A user's JSON file, and values in it that know their own path, so that every complaint can say
 * where it applies. */
#ifndef LEVELS_JSON_NODE_H
#define LEVELS_JSON_NODE_H

#include "levels/file/report.h"
#include "levels/file/source.h"
#include "sim/schema/schema.h"

#include <cJSON.h>

enum {
    JSON_MAX_MIB = 64,
    JSON_FORMAT = 1, /* The newest `format` of levels, classes and scenarios. */
};

typedef struct json_file {
    source_path path;
    level_report *report;
    cJSON *root;
    const char *if_not_json; /* What to say in place of a syntax error, or null. */
} json_file;

/* A node points to its parent node, and must not outlive it. */
typedef struct json_node {
    const json_file *file;
    const struct json_node *parent;
    const char *key; /* Null in a list. */
    uint32_t index;
    const cJSON *value; /* Null if the user left it out. */
} json_node;

/* Opens the file at `file->path`. If it cannot be read, that is reported against `named_by`, unless
 * that is null. Close the file whether or not these succeed. */
bool json_open(json_file *file, const json_node *named_by, const char *hint);
bool json_open_text(json_file *file, const char *text);
void json_close(json_file *file);

json_node json_root(const json_file *file);
json_node json_member(const json_node *object, const char *key);

/* for (json_node item = json_first(list); item.value; json_next(&item)) */
json_node json_first(const json_node *container);
void json_next(json_node *item);
uint32_t json_count(const json_node *container);

/* Neither left out nor null. */
bool json_given(const json_node *node);

/* These add a line to the file's report and return false. A problem's path starts at the node. */
bool json_fail(const json_node *node, const char *format, ...) PRINTF_LIKE(2);
bool json_fail_with(const json_node *node, const sim_problem *problem);

/* "must be a number, not "12"", or "is required". */
bool json_expected(const json_node *node, const char *what);

/* Follows a path that a node holds. */
bool json_read_path(const json_node *node, source_path *path);

/* Checks the `format` of a file's top object. Check it first: a later format would explain any
 * other problem. */
bool json_check_format(const json_node *object);

#endif
