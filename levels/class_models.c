#include "levels/class_models.h"

#include "levels/json/node.h"
#include "platform/disk.h"

#include <stdlib.h>
#include <string.h>

/* A pipe has been read once already, and would keep a second reader waiting. */
static bool open_again(json_file *file) {
    disk_facts facts;
    return disk_examine(file->path.text, &facts) && facts.is_file && json_open(file, NULL, "");
}

/* Gives true with the class's own model. Otherwise `name` becomes that of the class to ask next, or
 * is emptied. */
static bool read_class(const json_node *classes, char name[NAME_CAPACITY], source_path *path) {
    json_file file = {.report = classes->file->report};
    json_node body = json_member(classes, name);
    if (cJSON_IsString(body.value) && json_read_path(&body, &file.path) && open_again(&file)) {
        body = json_root(&file);
    }
    const json_node model = json_member(&body, "model");
    const bool found = json_given(&model) && json_read_path(&model, path);
    const char *parent = cJSON_GetStringValue(json_member(&body, "extends").value);
    /* A class that extends its own name extends a stock one, and those have no models. */
    const bool inherits = model.value == NULL && parent != NULL && strcmp(parent, name) != 0;
    (void)snprintf(name, NAME_CAPACITY, "%s", inherits ? parent : "");
    json_close(&file);
    return found;
}

static bool find_model(const json_node *classes, const char *class_name, source_path *path) {
    char name[NAME_CAPACITY];
    (void)snprintf(name, sizeof name, "%s", class_name);
    for (uint32_t left = json_count(classes); left > 0 && name[0] != '\0'; left--) {
        if (read_class(classes, name, path)) {
            return true;
        }
    }
    return false;
}

void level_visit_class_models(const char *level_file, class_model_visitor *visit, void *context) {
    json_file file = {.report = calloc(1, sizeof(level_report))};
    if (file.report != NULL && source_resolve(&file.path, NULL, level_file, NULL) &&
        open_again(&file)) {
        const json_node root = json_root(&file);
        const json_node classes = json_member(&root, "classes");
        for (json_node class = json_first(&classes); class.value && class.key; json_next(&class)) {
            source_path path;
            if (find_model(&classes, class.key, &path)) {
                visit(context, class.key, &path);
            }
        }
    }
    json_close(&file);
    free(file.report);
}
