#include "levels/compile/old_classes.h"

#include "levels/compile/classes.h"
#include "sim/step/load.h"

#include <string.h>

static void leave_out(decimal point[3]) {
    point[0] = point[1] = point[2] = UNSET;
}

/* Takes a stock class back to what the first release had in its file. */
static void undo_retuning(const char *name, class_desc *stock) {
    stock->bounce = 0;
    stock->bulkheads.count = 0;
    if (strcmp(name, "dinghy") == 0) {
        stock->height = UNSET;
    } else if (strcmp(name, "launch") == 0) {
        leave_out(stock->center_of_mass);
    } else if (strcmp(name, "speedboat") == 0) {
        leave_out(stock->center_of_mass);
        leave_out(stock->propeller_position);
        leave_out(stock->rudder_position);
        stock->keel_position[1] = MILLI(-250);
        stock->outboard_angle = UNITS(10);
        stock->bounce_damping = schema_find(class_desc_schema(), "bounce_damping")->fallback;
    }
}

void keep_old_classes(const json_node *node, level_desc *desc, level_report *warnings) {
    const uint32_t tick_rate = (uint32_t)desc->tick_rate;
    level_desc then;
    name_table names = {0};
    record_init(level_desc_schema(), &then);
    compile_classes_on(node, undo_retuning, &then, &names);
    for (uint32_t i = 0; i < desc->classes.count && i < then.classes.count; i++) {
        class_desc *class = &desc->classes.items[i], *old = &then.classes.items[i];
        sim_problem problem = {0};
        if (level_takes_class(class, tick_rate, &problem) ||
            !level_adapt_first_class(old, tick_rate)) {
            continue;
        }
        if (warnings != NULL) {
            problem_within(&problem, "classes.%s", class->name);
            report_add(warnings, "", problem.path,
                       "%s. Until then it has the defaults of the first release", problem.message);
        }
        const class_desc refused = *class;
        *class = *old;
        *old = refused;
    }
    record_free(level_desc_schema(), &then);
    names_free(&names);
}
