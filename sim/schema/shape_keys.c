#include "sim/schema/shape_keys.h"

bool shape_check_keys(const char *shape, const shape_key *keys, size_t count,
                      sim_problem *problem) {
    for (size_t i = 0; i < count; i++) {
        if (keys[i].given != keys[i].needed) {
            return problem_set(problem, keys[i].name, "%s for the shape \"%s\"",
                               keys[i].needed ? "is required" : "has no meaning", shape);
        }
    }
    return true;
}
