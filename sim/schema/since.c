/* Keeps the fields that a later version of the physics added out of an older version's records. */
#include "sim/schema/schema.h"

static bool check_field(const sim_field *field, const void *record, uint32_t physics,
                        sim_problem *problem) {
    if (field->since > physics && !field_is_default(field, record)) {
        return problem_set(problem, "", "needs physics %u, and this is physics %u",
                           (unsigned)field->since, (unsigned)physics);
    }
    for (uint32_t i = 0; field_is_list(field) && i < field_item_count(field, record); i++) {
        if (!record_check_physics(field->schema(), field_item(field, record, i), physics,
                                  problem)) {
            return field->kind != FIELD_PART && problem_within(problem, "[%u]", (unsigned)i);
        }
    }
    return true;
}

bool record_check_physics(const sim_schema *schema, const void *record, uint32_t physics,
                          sim_problem *problem) {
    for (size_t i = 0; i < schema->field_count; i++) {
        if (!check_field(&schema->fields[i], record, physics, problem)) {
            return problem_within(problem, "%s", schema->fields[i].name);
        }
    }
    return true;
}
