#include "tools/cli/replay/diff_side.h"

#include "levels/file/source.h"
#include "platform/disk.h"
#include "tools/cli/print.h"
#include "tools/cli/replay/common.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdef"

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* Or null. */
static const char *hash_in(const cJSON *line, const char *key) {
    const char *text = cJSON_GetStringValue(member(line, key));
    return text != NULL && strlen(text) == 16 && strspn(text, HEX_DIGITS) == 16 ? text : NULL;
}

/* ---- Reading ---- */

/* With the next line, however long. False at the end, or without memory. */
static bool fill_buffer(diff_side *side) {
    size_t length = 0;
    for (int byte = 0; byte != '\n' && (byte = getc(side->text)) != EOF;) {
        if (length + 1 >= side->buffer_size) {
            char *grown = realloc(side->buffer, 2 * length + BUFSIZ);
            if (grown == NULL) {
                side->status = print_error("out of memory");
                return false;
            }
            side->buffer = grown;
            side->buffer_size = 2 * length + BUFSIZ;
        }
        side->buffer[length++] = (char)byte;
        side->buffer[length] = '\0';
    }
    return length > 0;
}

static bool read_line(diff_side *side) {
    do {
        side->line_number++;
        if (!fill_buffer(side)) {
            return false;
        }
    } while (side->buffer[strspn(side->buffer, " \t\r\n")] == '\0');
    cJSON_Delete(side->line);
    side->line = cJSON_Parse(side->buffer);
    const double tick = cJSON_GetNumberValue(member(side->line, "tick"));
    if (!(tick >= 0 && tick < 0x1p63) || hash_in(side->line, "hash") == NULL) {
        side->status = print_error("%s: line %" PRIu64 " is not a line of a trace in JSON",
                                   side->file, side->line_number);
        return false;
    }
    side->tick = (uint64_t)tick;
    return true;
}

bool diff_side_open(diff_side *side, const char *file, sim_path path) {
    *side = (diff_side){.file = file};
    side->is_recording = twr_replay_open_file(&side->replay, file, path);
    if (side->is_recording) {
        side->tick = side->replay.tick;
        const bool opened = trace_lines_open(&side->lines, &side->replay, true);
        side->status = opened ? CLI_OK : print_error("out of memory");
    } else if (side->replay.status != TWR_FOREIGN || source_is_empty(file) ||
               source_is_lfs_pointer(file)) {
        side->status = replay_conclude(&side->replay);
    } else if ((side->text = disk_open(file, false)) == NULL ||
               (!read_line(side) && side->status == CLI_OK)) {
        side->status = print_error("%s: neither a recording nor a trace", file);
    }
    return side->status == CLI_OK;
}

void diff_side_close(diff_side *side) {
    trace_lines_close(&side->lines);
    twr_replay_close(&side->replay);
    if (side->text != NULL) {
        fclose(side->text);
    }
    free(side->buffer);
    cJSON_Delete(side->line);
}

bool diff_side_advance(diff_side *side, uint64_t tick) {
    if (!side->is_recording) {
        while (side->tick < tick && read_line(side)) {
        }
        return side->tick >= tick;
    }
    twr_replay *replay = &side->replay;
    if (side->tick < tick && replay->status == TWR_OK && !twr_replay_seek(replay, tick) &&
        replay->status != TWR_MISMATCH) {
        side->status = replay_conclude(replay);
    }
    side->tick = world_tick(replay->world);
    return side->tick >= tick;
}

uint64_t diff_side_hash(const diff_side *side) {
    return side->is_recording ? world_hash(side->replay.world)
                              : strtoull(hash_in(side->line, "hash"), NULL, 16);
}

/* ---- Comparing lines ---- */

static const char *unit_of(entity_kind kind, const char *key, bool is_state) {
    static const char *const shown[][2] = {
        {"position", "m"},      {"velocity", "m/s"},  {"speed", "m/s"},
        {"heading", "degrees"}, {"pitch", "degrees"}, {"roll", "degrees"},
        {"spin", "degrees/s"},  {"from", "m"},        {"to", "m"}};
    for (size_t i = 0; !is_state && i < sizeof shown / sizeof *shown; i++) {
        if (strcmp(key, shown[i][0]) == 0) {
            return shown[i][1];
        }
    }
    const state_table *table = state_table_of(kind);
    for (uint32_t i = 0; i < table->field_count; i++) {
        if (strcmp(key, table->fields[i].name) == 0) {
            return table->fields[i].unit;
        }
    }
    return "";
}

/* Names are no part of the state, and two traces may well differ in them. */
static bool is_state_value(const cJSON *value, const char *key) {
    return cJSON_IsNumber(value) || cJSON_IsBool(value) ||
           (cJSON_IsString(value) && (!strcmp(key, "stance") || !strcmp(key, "class")));
}

static void compare_values(difference_list *list, difference found, const char *key,
                           const cJSON *first, const cJSON *second) {
    if (!is_state_value(first, key) || !is_state_value(second, key) ||
        cJSON_Compare(first, second, true)) {
        return;
    }
    const cJSON *values[] = {first, second};
    for (int i = 0; i < 2; i++) {
        if (!cJSON_PrintPreallocated((cJSON *)values[i], found.values[i], DIFFERENCE_VALUE_CAPACITY,
                                     false)) {
            snprintf(found.values[i], DIFFERENCE_VALUE_CAPACITY, "null");
        }
    }
    differences_add(list, &found);
}

/* The hashed fields if both have them, since what is derived from those only repeats them. */
static void compare_entities(difference_list *list, difference found, entity_kind kind,
                             const cJSON *first, const cJSON *second) {
    const bool is_state = member(first, "state") != NULL && member(second, "state") != NULL;
    const cJSON *value = NULL;
    cJSON_ArrayForEach(value, (is_state ? member(first, "state") : first)) {
        const char *key = value->string != NULL ? value->string : "";
        const cJSON *twin = member(is_state ? member(second, "state") : second, key);
        found.unit = unit_of(kind, key, is_state);
        snprintf(found.field, sizeof found.field, "%s", key);
        compare_values(list, found, key, value, twin);
        for (int i = 0; cJSON_IsArray(value) && i < cJSON_GetArraySize(value); i++) {
            snprintf(found.field, sizeof found.field, "%.40s[%d]", key, i);
            compare_values(list, found, key, cJSON_GetArrayItem(value, i),
                           cJSON_GetArrayItem(twin, i));
        }
    }
}

/* One past every id for none at all. */
static int64_t id_of(const cJSON *entity) {
    const cJSON *id = member(entity, "id");
    return entity == NULL ? INT64_MAX : cJSON_IsNumber(id) ? id->valueint : 0;
}

/* Both are in order of id. */
static void compare_lists(difference_list *list, entity_kind kind, const cJSON *first,
                          const cJSON *second) {
    while (first != NULL || second != NULL) {
        const bool in_first = first != NULL && id_of(first) <= id_of(second);
        const bool in_second = second != NULL && id_of(second) <= id_of(first);
        const cJSON *either = in_first ? first : second;
        const char *name = cJSON_GetStringValue(member(either, "name"));
        difference found = {
            .kind = state_table_of(kind)->name, .id = (sim_id)id_of(either), .unit = ""};
        snprintf(found.name, sizeof found.name, "%s", name != NULL ? name : "");
        if (in_first && in_second) {
            compare_entities(list, found, kind, first, second);
        } else {
            differences_add_absence(list, found, in_first);
        }
        first = in_first ? first->next : first;
        second = in_second ? second->next : second;
    }
}

static const cJSON *line_of(diff_side *side) {
    if (side->is_recording) {
        cJSON_Delete(side->line);
        side->line = trace_lines_take(&side->lines);
    }
    return side->line;
}

void diff_side_compare(difference_list *list, diff_side *first, diff_side *second) {
    static const char *const keys[ENTITY_KIND_COUNT] = {
        [ENTITY_BOAT] = "boats", [ENTITY_PERSON] = "people", [ENTITY_ROPE] = "ropes"};
    if (first->is_recording && second->is_recording) {
        differences_of_worlds(list, &first->replay, first->replay.world, second->replay.world);
        return;
    }
    const cJSON *lines[] = {line_of(first), line_of(second)};
    const char *environments[] = {hash_in(lines[0], "environment"),
                                  hash_in(lines[1], "environment")};
    if (environments[0] && environments[1] && strcmp(environments[0], environments[1]) != 0) {
        differences_add_environment(list, environments[0], environments[1]);
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        compare_lists(list, kind, cJSON_GetArrayItem(member(lines[0], keys[kind]), 0),
                      cJSON_GetArrayItem(member(lines[1], keys[kind]), 0));
    }
}
