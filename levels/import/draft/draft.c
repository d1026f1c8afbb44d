#include "levels/import/draft/draft.h"

#include "levels/compile/check_parts.h"
#include "levels/stock/stock.h"
#include "levels/text/utf8.h"
#include "sim/number/assert.h"

#include <errno.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_DEPTH_M 12.0
#define DEFAULT_LAND_M 3.0

enum {
    SUFFIX_ROOM = sizeof " (4294967295)"
};

cJSON *draft_put(level_draft *draft, cJSON *object, const char *key, cJSON *value) {
    if (key ? cJSON_AddItemToObject(object, key, value) : cJSON_AddItemToArray(object, value)) {
        return value;
    }
    cJSON_Delete(value);
    draft->out_of_memory = true;
    return NULL;
}

void draft_put_text(level_draft *draft, cJSON *object, const char *key, const char *text) {
    draft_put(draft, object, key, cJSON_CreateString(text));
}

void draft_put_number(level_draft *draft, cJSON *object, const char *key, double value) {
    draft_put(draft, object, key, cJSON_CreateNumber(round(value * 1e6) / 1e6 + 0.0));
}

void draft_put_numbers(level_draft *draft, cJSON *object, const char *key, const double *values,
                       int count) {
    cJSON *list = draft_put(draft, object, key, cJSON_CreateArray());
    for (int i = 0; i < count; i++) {
        draft_put_number(draft, list, NULL, round(values[i] * 1e4) / 1e4);
    }
}

static size_t copy_plain(const char *text, char *out, size_t room) {
    size_t used = 0;
    while (*text) {
        uint32_t character = 0;
        const size_t length = utf8_decode(text, &character);
        const bool plain = length > 0 && text_is_plain(text, length);
        const size_t written = plain ? length : 1;
        if (used + written >= room) {
            break;
        }
        memcpy(out + used, plain ? text : " ", written);
        used += written;
        text += length > 0 ? length : 1;
    }
    out[used] = '\0';
    return used;
}

void draft_make_name(const level_draft *draft, field_target target, const char *text,
                     char name[NAME_CAPACITY]) {
    copy_plain(text, name, NAME_CAPACITY);
    for (uint32_t number = draft->names.count; names_find(&draft->names, target, name); number++) {
        const size_t used = copy_plain(text, name, NAME_CAPACITY - SUFFIX_ROOM);
        (void)snprintf(name + used, NAME_CAPACITY - used, " (%u)", (unsigned)number);
    }
}

static void remember_name(level_draft *draft, const char *list, const cJSON *item, uint32_t index) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item, "name"));
    for (field_target target = TARGET_NONE + 1; name && name_kind_of(target); target++) {
        if (strcmp(name_kind_of(target)->list, list) == 0) {
            draft->out_of_memory |=
                !names_add(&draft->names, target, name, name_value_of_placed(target, index));
        }
    }
}

static bool is_sound(level_draft *draft, const sim_field *list, const cJSON *item,
                     const char *origin) {
    level_report report;
    report.count = 0;
    const json_file file = {.report = &report};
    const json_node node = {.file = &file, .value = item};
    sim_problem problem;
    if (check_item_alone(&node, list, &draft->settings, &draft->names, &problem)) {
        return true;
    }
    if (problem.message[0]) {
        json_fail_with(&node, &problem);
    }
    return draft_warn(draft, "skipped %s: %s", origin, report.lines[0]);
}

bool draft_add(level_draft *draft, const char *list, cJSON *item, const char *origin) {
    const sim_field *field = schema_find(level_desc_schema(), list);
    ASSERT(field != NULL && field - level_desc_schema()->fields < DRAFT_MAX_LISTS);
    uint32_t *count = &draft->counts[field - level_desc_schema()->fields];
    if (*count == field->count) {
        draft_warn(draft, "skipped %s: a level's \"%s\" may have at most %u", origin, list,
                   (unsigned)field->count);
    }
    if (*count == field->count || !is_sound(draft, field, item, origin)) {
        cJSON_Delete(item);
        return false;
    }
    remember_name(draft, list, item, (*count)++);
    cJSON *items = cJSON_GetObjectItemCaseSensitive(draft->file.root, list);
    items = items ? items : draft_put(draft, draft->file.root, list, cJSON_CreateArray());
    return draft_put(draft, items, NULL, item) != NULL;
}

static void put_title(level_draft *draft) {
    const import_options *options = draft->options;
    const char *slash = strrchr(options->input, '/');
    char name[NAME_CAPACITY];
    draft_make_name(draft, TARGET_NONE, slash ? slash + 1 : options->input, name);
    char *dot = strrchr(name, '.');
    if (dot) {
        *dot = '\0';
    }
    draft_put_text(draft, draft->file.root, "name", options->name ? options->name : name);
}

bool draft_init(level_draft *draft, const import_options *options, import_notes *notes) {
    *draft = (level_draft){.options = options,
                           .notes = notes,
                           .file = {.report = &notes->errors, .root = cJSON_CreateObject()}};
    record_init(level_desc_schema(), &draft->settings);
    char name[NAME_CAPACITY];
    for (const stock_file *stock = stock_files; stock->path; stock++) {
        draft->out_of_memory |= stock_name(stock, STOCK_CLASSES, name) &&
                                !names_add(&draft->names, TARGET_CLASS, name, 0);
    }
    draft_put_number(draft, draft->file.root, "format", JSON_FORMAT);
    put_title(draft);
    draft->terrain = draft_put(draft, draft->file.root, "terrain", cJSON_CreateObject());
    cJSON *sea = cJSON_CreateObject();
    draft_put_text(draft, sea, "name", "sea");
    draft_put_number(draft, sea, "surface", draft_real(options->sea_level, 0));
    draft_add(draft, "water", sea, "the sea");
    sim_problem problem = {0};
    return source_resolve(&draft->file.path, NULL, options->output, &problem) ||
           report_add(&notes->errors, "", "--output", "%s", problem.message);
}

void draft_free(level_draft *draft) {
    json_close(&draft->file);
    names_free(&draft->names);
}

/* ---- Heights ---- */

bool draft_write_heights(level_draft *draft, const uint16_t *shades, uint32_t columns,
                         uint32_t rows) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = columns,
                       .height = rows,
                       .format = PNG_FORMAT_LINEAR_Y,
                       .flags = PNG_IMAGE_FLAG_FAST};
    FILE *out = fopen(draft->heights_path, "wbx");
    bool written = out && png_image_write_to_stdio(&image, out, false, shades, 0, NULL);
    written &= out && fclose(out) == 0;
    draft->wrote_heights = written;
    return written || draft_fail(draft, "cannot write its heightmap beside \"%.400s\": %s",
                                 draft->options->output, strerror(errno));
}

bool draft_choose_heights(level_draft *draft, map_heights *heights) {
    const heightmap_desc *grid = &draft->options->grid;
    const double sea = draft_real(draft->options->sea_level, 0);
    *heights =
        (map_heights){draft_real(grid->min, fmax(sea - DEFAULT_DEPTH_M, -HEIGHT_LIMIT_M)), sea,
                      draft_real(grid->max, fmin(sea + DEFAULT_LAND_M, HEIGHT_LIMIT_M))};
    if (!given(grid->min) || !given(grid->max)) {
        draft_assume(draft, "the sea bed is at %g m and the land at %g m (--min, --max)",
                     heights->bed, heights->land);
    }
    return (heights->bed < sea && heights->land > sea) ||
           draft_fail(draft, "--min must be below the sea level of %g m, and --max above it", sea);
}

/* ---- Printing ---- */

static void print_text(const char *text, FILE *out) {
    (void)putc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        (void)fprintf(out, *at < ' ' ? "\\u%04x" : *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    }
    (void)putc('"', out);
}

static void print_value(const cJSON *value, FILE *out, bool item_a_line) {
    if (cJSON_IsRaw(value)) {
        (void)fputs(value->valuestring, out);
        return;
    }
    if (cJSON_IsNumber(value)) {
        (void)fputs(decimal_spell(llround(value->valuedouble * (double)DECIMAL_ONE)).text, out);
        return;
    }
    if (cJSON_IsString(value)) {
        print_text(value->valuestring, out);
        return;
    }
    const bool list = cJSON_IsArray(value);
    const bool tall = list && item_a_line;
    (void)fputs(tall ? "[\n    " : list ? "[" : "{ ", out);
    for (const cJSON *item = value->child; item; item = item->next) {
        if (!list) {
            print_text(item->string, out);
            (void)fputs(": ", out);
        }
        print_value(item, out, false);
        (void)fputs(!item->next ? "" : tall ? ",\n    " : ", ", out);
    }
    (void)fputs(tall ? "\n  ]" : list ? "]" : " }", out);
}

void draft_print(const level_draft *draft, FILE *out) {
    (void)fputs("{\n", out);
    for (const cJSON *member = draft->file.root->child; member; member = member->next) {
        (void)fprintf(out, "  \"%s\": ", member->string);
        print_value(member, out, true);
        (void)fputs(member->next ? ",\n" : "\n}\n", out);
    }
}

/* ---- Refusing ---- */

bool draft_fail_option(level_draft *draft, const sim_problem *problem) {
    char option[sizeof problem->path + 2];
    (void)snprintf(option, sizeof option, "--%s", problem->path);
    for (char *at = strchr(option, '_'); at; at = strchr(at, '_')) {
        *at = '-';
    }
    return report_add(&draft->notes->errors, draft->options->input, problem->path[0] ? option : "",
                      "%s", problem->message);
}

static bool allow_option(level_draft *draft, const char *key, bool is_given, const char *noun,
                         const char *allowed) {
    char word[NAME_CAPACITY];
    (void)snprintf(word, sizeof word, " %s ", key);
    sim_problem problem;
    problem_set(&problem, key, "has no meaning for %s", noun);
    return !is_given || strstr(allowed, word) || draft_fail_option(draft, &problem);
}

bool draft_allow_options(level_draft *draft, const char *noun, const char *allowed) {
    const import_options *options = draft->options;
    const sim_schema *schema = heightmap_desc_schema();
    bool ok = true;
    for (const sim_field *key = schema->fields; key < schema->fields + schema->field_count; key++) {
        ok &= allow_option(draft, key->name,
                           *field_values(key, &options->grid) != field_default(key), noun, allowed);
    }
    ok &= allow_option(draft, "sea_depth", options->sea_depth > 0, noun, allowed);
    ok &= allow_option(draft, "encoding", options->encoding != ENCODING_NONE, noun, allowed);
    return allow_option(draft, "as", options->roles != NULL, noun, allowed) && ok;
}

bool draft_check_span(level_draft *draft, const double metres[2], const double crop_cells[2],
                      const char *more_advice) {
    const double widest = fmax(metres[0], metres[1]);
    if (widest <= LEVEL_MAX_METRES) {
        return fmin(metres[0], metres[1]) >= 1 ||
               draft_fail(draft, "is only %g by %g m; enlarge it with --scale", metres[0],
                          metres[1]);
    }
    /* A little under the limit, since resampling may stretch the level by half a cell. */
    const double scale =
        0.995 * LEVEL_MAX_METRES / widest * draft_real(draft->options->grid.scale, 1);
    const double unit = pow(10, floor(log10(scale)) - 1);
    const decimal *crop = draft->options->grid.crop;
    char by_crop[2 * NAME_CAPACITY] = "";
    if (fmin(crop_cells[0], crop_cells[1]) >= 2) {
        (void)snprintf(
            by_crop, sizeof by_crop, ", or take a part such as --crop %.0f,%.0f,%.0f,%.0f",
            draft_real(crop[0], 0), draft_real(crop[1], 0), crop_cells[0], crop_cells[1]);
    }
    return draft_fail(draft,
                      "is %.1f km wide and %.1f km from north to south, but a level is at most 60 "
                      "km each way; shrink it with --scale %g%s%s",
                      metres[0] / 1000, metres[1] / 1000, floor(scale / unit) * unit, by_crop,
                      more_advice);
}
