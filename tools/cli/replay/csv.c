#include "tools/cli/replay/csv.h"

#include <string.h>

/* Events differ in their keys, so their columns cannot be taken from the first. */
static const char event_columns[] =
    "{\"tick\": 0, \"type\": 0, \"boat\": 0, \"person\": 0, \"other\": 0, \"solid\": 0,"
    " \"point\": [0, 0, 0], \"speed\": 0, \"impulse\": 0, \"rope\": 0, \"water\": 0,"
    " \"surface\": 0}";

typedef struct csv_row {
    FILE *out;
    bool is_header;
    bool begun;
} csv_row;

/* A spreadsheet would run a name that looks like a formula, so that gets an apostrophe. */
static void write_text(FILE *out, const char *text) {
    fputs(text[0] != '\0' && strchr("=+-@", text[0]) != NULL ? "\"'" : "\"", out);
    for (; *text != '\0'; text++) {
        if (*text == '"') {
            fputc('"', out);
        }
        fputc(*text, out);
    }
    fputc('"', out);
}

static void write_cell(csv_row *row, const char *prefix, const char *key, const cJSON *value) {
    fputs(row->begun ? "," : "", row->out);
    row->begun = true;
    if (row->is_header) {
        fprintf(row->out, "%s%s%s", prefix, prefix[0] != '\0' ? "_" : "", key);
    } else if (cJSON_IsNumber(value)) {
        fprintf(row->out, "%.16g", value->valuedouble);
    } else if (cJSON_IsBool(value)) {
        fputc(cJSON_IsTrue(value) ? '1' : '0', row->out);
    } else if (cJSON_IsString(value)) {
        write_text(row->out, value->valuestring);
    }
}

/* The members of `item` that `columns` has. Seats are left to the table of people. */
static void write_members(csv_row *row, const char *prefix, const cJSON *columns,
                          const cJSON *item) {
    static const char *const axes[] = {"x", "y", "z", "w", NULL};
    static const char *const indices[] = {"0", "1", "2", "3", "4", "5", "6", "7", NULL};
    for (const cJSON *column = columns->child; column != NULL; column = column->next) {
        const cJSON *value =
            item == columns ? column : cJSON_GetObjectItemCaseSensitive(item, column->string);
        if (cJSON_IsObject(column)) {
            write_members(row, column->string, column, value);
        } else if (!cJSON_IsArray(column)) {
            write_cell(row, prefix, column->string, value);
        } else if (strcmp(column->string, "seats") != 0) {
            const char *const *parts = strcmp(column->string, "values") == 0 ? indices : axes;
            for (int i = 0; i < cJSON_GetArraySize(column) && parts[i] != NULL; i++) {
                write_cell(row, column->string, parts[i], cJSON_GetArrayItem(value, i));
            }
        }
    }
}

/* An event has a tick of its own, and so has `columns`. */
static void write_row(csv_row row, const cJSON *line, const cJSON *columns, const cJSON *item) {
    static const char *const shared[] = {"tick", "t", "hash"};
    for (size_t i = 0; columns == NULL && i < sizeof shared / sizeof *shared; i++) {
        write_cell(&row, "", shared[i], cJSON_GetObjectItemCaseSensitive(line, shared[i]));
    }
    write_members(&row, "", columns != NULL ? columns : item, item);
    fputc('\n', row.out);
}

void csv_write_rows(csv_table *table, const cJSON *line) {
    cJSON *columns = strcmp(table->list, "events") == 0 ? cJSON_Parse(event_columns) : NULL;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, cJSON_GetObjectItemCaseSensitive(line, table->list)) {
        if (!table->has_header) {
            write_row((csv_row){.out = table->out, .is_header = true}, line, columns, item);
            table->has_header = true;
        }
        write_row((csv_row){.out = table->out}, line, columns, item);
    }
    cJSON_Delete(columns);
}
