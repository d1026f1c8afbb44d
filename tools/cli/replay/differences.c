#include "tools/cli/replay/differences.h"

#include "sim/state/environment.h"
#include "tools/cli/print.h"
#include "tools/cli/replay/common.h"

#include <inttypes.h>

void differences_add(difference_list *list, const difference *found) {
    if (list->count < DIFFERENCES_KEPT) {
        list->kept[list->count] = *found;
    }
    list->count++;
}

void differences_add_absence(difference_list *list, difference found, bool first_has_it) {
    snprintf(found.field, sizeof found.field, "exists");
    snprintf(found.values[!first_has_it], DIFFERENCE_VALUE_CAPACITY, "true");
    snprintf(found.values[first_has_it], DIFFERENCE_VALUE_CAPACITY, "false");
    differences_add(list, &found);
}

void differences_add_environment(difference_list *list, const char *first_hash,
                                 const char *second_hash) {
    difference found = {.kind = "environment", .name = "environment", .field = "hash", .unit = ""};
    snprintf(found.values[0], DIFFERENCE_VALUE_CAPACITY, "\"%.16s\"", first_hash);
    snprintf(found.values[1], DIFFERENCE_VALUE_CAPACITY, "\"%.16s\"", second_hash);
    differences_add(list, &found);
}

/* With enough places to tell neighbours apart: a decimal digit is worth more than three bits. */
static void write_value(char text[DIFFERENCE_VALUE_CAPACITY], int32_t value, int bits) {
    snprintf(text, DIFFERENCE_VALUE_CAPACITY, "%.*f", (bits + 2) / 3, value / (double)ONE(bits));
}

static difference finding_about(const twr_replay *replay, entity_ref entity) {
    difference found = {.kind = state_table_of(entity.kind)->name, .id = entity.id, .unit = ""};
    char buffer[NAME_CAPACITY];
    snprintf(found.name, sizeof found.name, "%s", replay_name(replay, entity, buffer));
    return found;
}

static void compare_fields(difference_list *list, difference found, entity_kind kind,
                           const int32_t *first, const int32_t *second) {
    const state_table *table = state_table_of(kind);
    for (uint32_t i = 0; i < table->field_count; i++) {
        if (first[i] != second[i]) {
            snprintf(found.field, sizeof found.field, "%s", table->fields[i].name);
            write_value(found.values[0], first[i], table->fields[i].bits);
            write_value(found.values[1], second[i], table->fields[i].bits);
            found.unit = table->fields[i].unit;
            differences_add(list, &found);
        }
    }
}

static void compare_kind(difference_list *list, const twr_replay *replay, entity_kind kind,
                         const sim_world *first, const sim_world *second) {
    for (uint32_t index = 0; index < world_count(first, kind); index++) {
        int32_t states[2][ENTITY_MAX_FIELDS];
        world_read(first, kind, index, states[0]);
        const difference found = finding_about(replay, (entity_ref){kind, states[0][0]});
        const int32_t twin = world_find(second, kind, found.id);
        if (twin < 0) {
            differences_add_absence(list, found, true);
        } else {
            world_read(second, kind, (uint32_t)twin, states[1]);
            compare_fields(list, found, kind, states[0], states[1]);
        }
    }
    for (uint32_t index = 0; index < world_count(second, kind); index++) {
        const entity_ref entity = {kind, world_id_at(second, kind, index)};
        if (world_find(first, kind, entity.id) < 0) {
            differences_add_absence(list, finding_about(replay, entity), false);
        }
    }
}

static void write_hash(char text[DIFFERENCE_VALUE_CAPACITY], const sim_addition *item) {
    if (item != NULL) {
        snprintf(text, DIFFERENCE_VALUE_CAPACITY, "\"%016" PRIx64 "\"", item->hash);
    } else {
        snprintf(text, DIFFERENCE_VALUE_CAPACITY, "null");
    }
}

static difference finding_about_addition(const twr_replay *replay, const sim_addition *item) {
    difference found = {.kind = item->kind == ADDED_CLASS ? "class" : "solid", .unit = ""};
    if (item->kind == ADDED_HULL) {
        found = finding_about(replay, (entity_ref){ENTITY_BOAT, item->key});
    } else {
        snprintf(found.name, sizeof found.name, "%s",
                 item->kind == ADDED_CLASS ? item->settings.name : item->description.name);
    }
    snprintf(found.field, sizeof found.field, "%s", item->kind == ADDED_HULL ? "hull" : "hash");
    return found;
}

static void compare_additions(difference_list *list, const twr_replay *replay, addition_kind kind,
                              const sim_additions *first, const sim_additions *second) {
    const int64_t end = fixed_max(additions_end(first, kind), additions_end(second, kind));
    for (uint32_t slot = 0; slot < end; slot++) {
        const sim_addition *a = additions_at(first, kind, slot),
                           *b = additions_at(second, kind, slot);
        if (a != NULL && b != NULL ? a->hash != b->hash : a != b) {
            difference found = finding_about_addition(replay, a != NULL ? a : b);
            write_hash(found.values[0], a);
            write_hash(found.values[1], b);
            differences_add(list, &found);
        }
    }
}

void differences_of_worlds(difference_list *list, const twr_replay *replay, const sim_world *first,
                           const sim_world *second) {
    const environment *sides[2] = {world_environment(first), world_environment(second)};
    for (addition_kind kind = 0; kind < ADDED_KIND_COUNT; kind++) {
        compare_additions(list, replay, kind, &sides[0]->additions, &sides[1]->additions);
    }
    if (sides[0]->weather_hash != sides[1]->weather_hash) {
        char hashes[2][DIFFERENCE_VALUE_CAPACITY];
        snprintf(hashes[0], sizeof hashes[0], "%016" PRIx64, world_environment_hash(first));
        snprintf(hashes[1], sizeof hashes[1], "%016" PRIx64, world_environment_hash(second));
        differences_add_environment(list, hashes[0], hashes[1]);
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        compare_kind(list, replay, kind, first, second);
    }
}

static void put_finding(json_line *line, const difference *found, const char *const sides[2]) {
    json_put_text(line, "entity", found->kind);
    json_put_whole(line, "id", found->id);
    json_put_text(line, "name", found->name);
    json_put_text(line, "field", found->field);
    json_put_raw(line, sides[0], found->values[0]);
    json_put_raw(line, sides[1], found->values[1]);
    json_put_text(line, "unit", found->unit);
}

void differences_put(json_line *line, const difference_list *list, const char *const sides[2]) {
    if (list->count > 0) {
        put_finding(line, &list->kept[0], sides);
    }
    json_put_whole(line, "difference_count", list->count);
    json_open_array(line, "differences");
    for (uint32_t i = 0; i < list->count && i < DIFFERENCES_KEPT; i++) {
        json_open_object(line, NULL);
        put_finding(line, &list->kept[i], sides);
        json_close_object(line);
    }
    json_close_array(line);
}

void differences_print(const difference_list *list, const char *const sides[2]) {
    for (uint32_t i = 0; i < list->count && i < DIFFERENCES_KEPT; i++) {
        const difference *found = &list->kept[i];
        const char *space = found->unit[0] != '\0' ? " " : "";
        print_text(stdout, "  %s", found->kind);
        if (found->id != 0) {
            print_text(stdout, " \"%s\" (id %" PRId32 ")", found->name, found->id);
        }
        print_line(stdout, ", %s: %s%s%s in %s, %s%s%s in %s", found->field, found->values[0],
                   space, found->unit, sides[0], found->values[1], space, found->unit, sides[1]);
    }
    if (list->count > DIFFERENCES_KEPT) {
        print_line(stdout, "  and %" PRIu32 " more", list->count - DIFFERENCES_KEPT);
    }
}
