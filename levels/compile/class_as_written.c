#include "levels/compile/class_as_written.h"

#include "sim/level/displacement.h"

#include <string.h>

/* Completing a class replaces no list, so a shallow copy will do. */
static bool completes_to(const class_desc *written, const class_desc *complete) {
    class_desc tried = *written;
    hull_form form;
    const bool same = displacement_complete(&tried, &form, NULL) &&
                      record_equal(class_desc_schema(), &tried, complete);
    hull_form_free(&form);
    return same;
}

static void leave_out_defaults(const sim_schema *schema, void *record, class_desc *written,
                               const class_desc *complete) {
    for (const sim_field *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        if (field->kind >= FIELD_TEXT || field->fallback != UNSET ||
            field_is_default(field, record)) {
            continue;
        }
        int64_t *values = field_values(field, record), kept[3];
        memcpy(kept, values, field->count * sizeof *values);
        for (uint32_t i = 0; i < field->count; i++) {
            values[i] = UNSET;
        }
        if (!completes_to(written, complete)) {
            memcpy(values, kept, field->count * sizeof *values);
        }
    }
}

bool class_as_written(const class_desc *complete, class_desc *written) {
    if (!record_copy(class_desc_schema(), written, complete)) {
        return false;
    }
    leave_out_defaults(class_desc_schema(), written, written, complete);
    if (written->blocks.count > 0) {
        leave_out_defaults(blocks_desc_schema(), written->blocks.items, written, complete);
    }
    return true;
}
