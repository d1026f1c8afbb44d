/* Says in JSON Schema (draft 7) what the reader in levels/json/record.h takes. Each function writes
 * into an object that is open. */
#ifndef TOOLS_CLI_SCHEMA_DESCRIBE_H
#define TOOLS_CLI_SCHEMA_DESCRIBE_H

#include "sim/schema/schema.h"
#include "tools/cli/json_line.h"

/* How an object departs from its table. */
typedef struct object_form {
    bool inherits;          /* What it requires may come from elsewhere. */
    bool creates;           /* Its first field names something new, as may "name", or neither. */
    const char *own_key;    /* A field that `put_own` describes, and is not required. */
    const char *needed_key; /* Required, though not in the table. */
    void (*put_own)(json_line *line); /* Writes the properties that are not read by the table. */
} object_form;

void describe_object(json_line *line, const sim_schema *schema, const object_form *form);

/* Opens a property, for the caller to fill and close. */
void describe_open(json_line *line, const char *key, const char *help);
void describe_type(json_line *line, const char *type, bool or_null);

/* A whole property. */
void describe_field(json_line *line, const sim_field *field);

/* What a field holds, without its help. */
void describe_value(json_line *line, const sim_field *field, bool inherits);

/* Offers the names in a folder of stock files. */
void describe_stock(json_line *line, const char *folder);

#endif
