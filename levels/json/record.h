/* Reads JSON into records, as their schemas direct, and writes it. Every reader reports all that it
 * finds wrong before it returns false. */
#ifndef LEVELS_JSON_RECORD_H
#define LEVELS_JSON_RECORD_H

#include "levels/json/names.h"
#include "levels/json/node.h"

/* Lays an object over an initialised record: a field that it leaves out stays, null restores the
 * default, a part merges and a list is replaced.
 *
 * `own_keys` are those that the caller reads, even if the schema has them; it ends with null. It
 * and `names` may be null. */
bool json_read_record(const json_node *object, const sim_schema *schema, void *record,
                      const name_table *names, const char *const *own_keys);

/* One field, from the node that holds its value. */
bool json_read_field(const json_node *node, const sim_field *field, void *record,
                     const name_table *names);

/* A number from `min` to `max`, rounded to millionths. */
bool json_read_decimal(const json_node *node, decimal min, decimal max, const char *unit,
                       decimal *value);

/* The entry for the name that a node holds, or null. */
const name_entry *json_read_name(const json_node *node, const name_table *names,
                                 field_target target);

/* The object that reads back as the record, without the fields that are at their defaults. It may
 * have no references. Null without memory. */
cJSON *json_from_record(const sim_schema *schema, const void *record);

#endif
