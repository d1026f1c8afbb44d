#include "levels/compile/classes.h"

#include "levels/compile/properties.h"
#include "levels/json/record.h"
#include "levels/stock/stock.h"
#include "sim/number/assert.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Every level has these. It has the later ones if its own classes leave room. */
    FIRST_STOCK_CLASSES = 8
};

typedef enum class_progress {
    CLASS_WAITING,
    CLASS_BUILDING,
    CLASS_BUILT,
    CLASS_BROKEN,
} class_progress;

typedef struct class_source {
    char name[NAME_CAPACITY];
    bool stock;
    class_progress progress;
    json_file file; /* Unused if the class is written in the level's own file. */
    json_node body;
    class_desc desc;
} class_source;

typedef struct class_set {
    class_source *sources; /* The level's own, then the stock. */
    uint32_t count;
    name_table own_first; /* Both give indices into `sources`. */
    name_table stock_only;
    stock_adjuster *adjust_stock; /* Or null. */
} class_set;

/* ---- Inheriting ---- */

/* By how much a class changes a dimension of its parent. */
static double growth(const json_node *body, const char *key, const class_desc *parent) {
    const sim_field *field = schema_find(class_desc_schema(), key);
    const json_node node = json_member(body, key);
    /* Of the three dimensions, only the draught has no fallback in its row. */
    const double wanted = cJSON_IsNull(node.value)
                              ? (double)given_or(field->fallback, DEFAULT_DRAUGHT)
                              : round(cJSON_GetNumberValue(node.value) * (double)DECIMAL_ONE);
    const bool valid = wanted >= (double)field->min && wanted <= (double)field->max;
    return valid ? wanted / (double)given_or(*field_values(field, parent), DEFAULT_DRAUGHT) : 1;
}

static void stretch(decimal *value, double factor) {
    *value = given(*value) ? llround((double)*value * factor) : UNSET;
}

/* Within a class, three values in metres are x, y and z in the hull's frame, and two are x and z.
 */
static void stretch_points(const sim_schema *schema, void *record, const double factors[3]) {
    for (size_t f = 0; f < schema->field_count; f++) {
        const sim_field *field = &schema->fields[f];
        if (field_is_list(field)) {
            for (uint32_t i = 0; i < field_item_count(field, record); i++) {
                stretch_points(field->schema(), field_item(field, record, i), factors);
            }
        } else if (field->kind < FIELD_TEXT && field->count > 1 && !strcmp(field->unit, "m")) {
            decimal *values = field_values(field, record);
            stretch(&values[0], factors[0]);
            stretch(&values[field->count - 1], factors[2]);
            if (field->count == 3) {
                stretch(&values[1], factors[1]);
            }
        }
    }
}

/* What was at the parent's stern or keel stays at the stern or keel of a hull of another size. */
static void fit_to_hull(const json_node *body, class_desc *desc) {
    if (json_member(body, "blocks").value || json_member(body, "boxes").value) {
        desc->bulkheads.count = 0; /* They stood in a hull of another shape. */
    }
    if (desc->blocks.count > 0) {
        return; /* A hull of blocks takes its size from the blocks. */
    }
    const double across = growth(body, "beam", desc);
    const double down = growth(body, "draught", desc);
    const double along = growth(body, "length", desc);
    /* Radii of gyration are measured about the axes, not along them. */
    decimal gyration[3];
    for (int axis = 0; axis < 3; axis++) {
        gyration[axis] = desc->gyration[axis];
        stretch(&gyration[axis], axis == 2 ? across : along);
    }
    stretch_points(class_desc_schema(), desc, (const double[]){across, down, along});
    memcpy(desc->gyration, gyration, sizeof gyration);
    stretch(&desc->height, down);
    stretch(&desc->bow_length, along);
    for (uint32_t i = 0; i < desc->bulkheads.count; i++) {
        stretch(&desc->bulkheads.items[i].z, along);
    }
}

static bool build(class_set *set, class_source *source);

static bool inherit(class_set *set, class_source *source, const json_node *extends) {
    const char *name = cJSON_GetStringValue(extends->value);
    const bool adjusts_stock =
        name && strcmp(name, source->name) == 0 && names_find(&set->stock_only, TARGET_CLASS, name);
    const name_entry *entry = json_read_name(
        extends, source->stock || adjusts_stock ? &set->stock_only : &set->own_first, TARGET_CLASS);
    if (!entry) {
        return false;
    }
    ASSERT(entry->value >= 0 && entry->value < set->count);
    class_source *parent = &set->sources[entry->value];
    if (parent->progress == CLASS_BUILDING) {
        return json_fail(extends, "goes round in a circle: \"%s\" is itself built on \"%s\"",
                         parent->name, source->name);
    }
    if (!build(set, parent)) {
        return false;
    }
    if (!record_copy(class_desc_schema(), &source->desc, &parent->desc)) {
        return json_fail(extends, "does not fit in memory");
    }
    fit_to_hull(&source->body, &source->desc);
    return true;
}

static bool build(class_set *set, class_source *source) {
    static const char *const own_keys[] = {"extends", "format", "$schema", "properties", NULL};
    if (source->progress == CLASS_WAITING) {
        source->progress = CLASS_BUILDING;
        const json_node extends = json_member(&source->body, "extends");
        bool ok = json_check_format(&source->body);
        if (ok) {
            ok = !json_given(&extends) || inherit(set, source, &extends);
            ok &=
                json_read_record(&source->body, class_desc_schema(), &source->desc, NULL, own_keys);
        }
        if (source->stock && set->adjust_stock) {
            set->adjust_stock(source->name, &source->desc);
        }
        source->progress = ok ? CLASS_BUILT : CLASS_BROKEN;
    }
    return source->progress == CLASS_BUILT;
}

bool compile_class_over(const json_node *body, bool has_parent, class_desc *desc) {
    static const char *const own_keys[] = {"extends", "format", "$schema", "properties", NULL};
    if (has_parent) {
        fit_to_hull(body, desc);
    }
    return json_check_format(body) &&
           json_read_record(body, class_desc_schema(), desc, NULL, own_keys);
}

/* ---- Gathering ---- */

static class_source *add_source(class_set *set, const char *name, level_report *report) {
    class_source *source = &set->sources[set->count++];
    (void)snprintf(source->name, sizeof source->name, "%s", name);
    source->file.report = report;
    record_init(class_desc_schema(), &source->desc);
    return source;
}

static void open_source(class_source *source, const json_node *named_by) {
    source->progress = json_open(&source->file, named_by, "") ? CLASS_WAITING : CLASS_BROKEN;
    source->body = json_root(&source->file);
}

static bool gather_own(class_set *set, const json_node *member) {
    const size_t length = strlen(member->key);
    if (length == 0 || length >= NAME_CAPACITY || !text_is_plain(member->key, length)) {
        return json_fail(member, "a class's name must be 1 to %d bytes of plain text",
                         NAME_CAPACITY - 1);
    }
    if (names_find(&set->own_first, TARGET_CLASS, member->key)) {
        return json_fail(member, "is given twice");
    }
    class_source *source = add_source(set, member->key, member->file->report);
    source->body = *member;
    if (cJSON_IsString(member->value)) {
        source->progress = CLASS_BROKEN;
        if (json_read_path(member, &source->file.path)) {
            open_source(source, member);
        }
    }
    return names_add(&set->own_first, TARGET_CLASS, source->name, set->count - 1) ||
           json_fail(member, "does not fit in memory");
}

static bool gather_stock(class_set *set, const stock_file *file, const json_node *node) {
    char name[NAME_CAPACITY];
    if (!stock_name(file, STOCK_CLASSES, name)) {
        return true;
    }
    class_source *source = add_source(set, name, node->file->report);
    source->stock = source->file.path.stock = true;
    (void)snprintf(source->file.path.text, SOURCE_PATH_CAPACITY, "%s", file->path);
    open_source(source, NULL);
    const uint32_t index = set->count - 1;
    return (names_add(&set->stock_only, TARGET_CLASS, name, index) &&
            (names_find(&set->own_first, TARGET_CLASS, name) ||
             names_add(&set->own_first, TARGET_CLASS, name, index))) ||
           json_fail(node, "does not fit in memory");
}

static bool gather(class_set *set, const json_node *node, uint32_t limit) {
    uint32_t own_count = 0;
    bool ok = true;
    if (json_given(node) && !cJSON_IsObject(node->value)) {
        ok = json_expected(node, "an object that has a key for each class");
    } else if (json_count(node) > limit) {
        ok = json_fail(node, "may have at most %" PRIu32 ", with the stock classes", limit);
    } else {
        own_count = json_count(node);
    }
    size_t stock_count = 0;
    while (stock_files[stock_count].path) {
        stock_count++;
    }
    set->sources = calloc(own_count + stock_count + 1, sizeof *set->sources);
    if (!set->sources) {
        return json_fail(node, "does not fit in memory");
    }
    for (json_node member = json_first(node); member.index < own_count; json_next(&member)) {
        ok &= gather_own(set, &member);
    }
    for (size_t i = 0; i < stock_count && (i < FIRST_STOCK_CLASSES || set->own_first.count < limit);
         i++) {
        ok &= gather_stock(set, &stock_files[i], node);
    }
    return ok;
}

/* Moves the classes that are not replaced into the level. */
static bool move_into_level(class_set *set, const json_node *node, const sim_field *field,
                            level_desc *desc, name_table *names) {
    if (!field_reset_items(field, desc, set->own_first.count)) {
        return json_fail(node, "may have at most %" PRIu32 ", with the stock classes",
                         field->count);
    }
    bool ok = true, properties_ok = true;
    for (uint32_t i = 0; i < set->own_first.count; i++) {
        class_source *source = &set->sources[set->own_first.entries[i].value];
        if (source->progress == CLASS_BUILT) {
            properties_ok &= compile_properties(&source->body, field->name, i, desc);
            desc->classes.items[i] = source->desc;
            record_init(class_desc_schema(), &source->desc);
        }
        memcpy(desc->classes.items[i].name, source->name, NAME_CAPACITY);
        ok &= names_add(names, TARGET_CLASS, source->name, i);
    }
    return (ok || json_fail(node, "does not fit in memory")) && properties_ok;
}

bool compile_classes(const json_node *node, level_desc *desc, name_table *names) {
    return compile_classes_on(node, NULL, desc, names);
}

bool compile_classes_on(const json_node *node, stock_adjuster *adjust, level_desc *desc,
                        name_table *names) {
    const sim_field *field = schema_find(level_desc_schema(), "classes");
    class_set set = {.adjust_stock = adjust};
    bool ok = gather(&set, node, field->count);
    for (uint32_t i = 0; i < set.count; i++) {
        ok &= build(&set, &set.sources[i]);
    }
    ok &= move_into_level(&set, node, field, desc, names);
    for (uint32_t i = 0; i < set.count; i++) {
        record_free(class_desc_schema(), &set.sources[i].desc);
        json_close(&set.sources[i].file);
    }
    free(set.sources);
    names_free(&set.own_first);
    names_free(&set.stock_only);
    return ok;
}
