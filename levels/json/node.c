#include "levels/json/node.h"

#include "levels/json/text.h"
#include "sim/number/assert.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool parse(json_file *file, const uint8_t *bytes, size_t size) {
    sim_problem problem = {0};
    file->root = json_parse(bytes, size, &problem);
    if (!file->root && file->if_not_json && !text_is_blank(bytes, size)) {
        return report_add(file->report, file->path.text, "", "%s", file->if_not_json);
    }
    return file->root ||
           report_add(file->report, file->path.text, problem.path, "%s", problem.message);
}

bool json_open(json_file *file, const json_node *named_by, const char *hint) {
    sim_problem problem = {0};
    size_t size = 0;
    uint8_t *bytes = source_read(&file->path, JSON_MAX_MIB, &size, &problem);
    if (!bytes) {
        const json_file unnamed = {.report = file->report};
        const json_node nowhere = json_root(&unnamed);
        return json_fail(named_by ? named_by : &nowhere, "cannot read \"%.400s\": %s%s",
                         file->path.text, problem.message, hint);
    }
    const bool parsed = parse(file, bytes, size);
    free(bytes);
    return parsed;
}

bool json_open_text(json_file *file, const char *text) {
    return parse(file, (const uint8_t *)text, strlen(text));
}

void json_close(json_file *file) {
    cJSON_Delete(file->root);
    file->root = NULL;
}

json_node json_root(const json_file *file) {
    return (json_node){.file = file, .value = file->root};
}

json_node json_member(const json_node *object, const char *key) {
    const cJSON *value =
        cJSON_IsObject(object->value) ? cJSON_GetObjectItemCaseSensitive(object->value, key) : NULL;
    return (json_node){.file = object->file, .parent = object, .key = key, .value = value};
}

json_node json_first(const json_node *container) {
    const cJSON *value = container->value ? container->value->child : NULL;
    return (json_node){container->file, container, value ? value->string : NULL, 0, value};
}

void json_next(json_node *item) {
    ASSERT(item->value != NULL);
    item->value = item->value->next;
    item->key = item->value ? item->value->string : NULL;
    item->index++;
}

uint32_t json_count(const json_node *container) {
    return (uint32_t)cJSON_GetArraySize(container->value);
}

bool json_given(const json_node *node) {
    return node->value && !cJSON_IsNull(node->value);
}

static void prefix_path(const json_node *node, sim_problem *problem) {
    for (; node->parent; node = node->parent) {
        if (node->key) {
            problem_within(problem, "%.64s", node->key);
        } else {
            problem_within(problem, "[%" PRIu32 "]", node->index);
        }
    }
}

bool json_fail_with(const json_node *node, const sim_problem *problem) {
    sim_problem placed = *problem;
    prefix_path(node, &placed);
    return report_add(node->file->report, node->file->path.text, placed.path, "%s", placed.message);
}

bool json_fail(const json_node *node, const char *format, ...) {
    char message[REPORT_LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sim_problem place = {0};
    prefix_path(node, &place);
    return report_add(node->file->report, node->file->path.text, place.path, "%s", message);
}

bool json_expected(const json_node *node, const char *what) {
    const cJSON *value = node->value;
    if (!value) {
        return json_fail(node, "is required");
    }
    if (cJSON_IsString(value)) {
        return json_fail(node, "must be %s, not the text \"%.64s\"", what, value->valuestring);
    }
    if (cJSON_IsNumber(value)) {
        return json_fail(node, "must be %s, not %.15g", what, value->valuedouble);
    }
    if (cJSON_IsArray(value)) {
        return json_fail(node, "must be %s, not a list of %" PRIu32, what, json_count(node));
    }
    return json_fail(node, "must be %s, not %s", what,
                     cJSON_IsObject(value) ? "an object"
                     : cJSON_IsNull(value) ? "null"
                     : cJSON_IsTrue(value) ? "true"
                                           : "false");
}

bool json_read_path(const json_node *node, source_path *path) {
    sim_problem problem = {0};
    if (!cJSON_IsString(node->value)) {
        return json_expected(node, "a file's path");
    }
    return source_resolve(path, &node->file->path, node->value->valuestring, &problem) ||
           json_fail_with(node, &problem);
}

bool json_check_format(const json_node *object) {
    const json_node format = json_member(object, "format");
    const double version = format.value ? cJSON_GetNumberValue(format.value) : JSON_FORMAT;
    if (version > JSON_FORMAT) {
        return json_fail(&format, "is %.15g, but this version of Truewake reads only format %d",
                         version, JSON_FORMAT);
    }
    return version == JSON_FORMAT || json_expected(&format, "1");
}
