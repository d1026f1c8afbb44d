#include "levels/import/terrain/units.h"

#include "levels/import/external/run.h"
#include "levels/import/external/sidecar.h"
#include "levels/json/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAME_UNIT 0.001 /* So the foot and the US survey foot are one. */

static bool is_about(double value, double unit) {
    return fabs(value / unit - 1) < SAME_UNIT;
}

bool units_ask(const char *const *arguments, void *result, size_t size, sim_problem *problem) {
    size_t found = 0;
    uint8_t *bytes = importers_run(arguments, 1, &found, problem);
    const bool ok =
        bytes && (found == size ||
                  problem_set(problem, "", "cannot be read until `make importers` is run again"));
    if (bytes && ok) {
        memcpy(result, bytes, size);
    }
    free(bytes);
    return ok;
}

bool units_ask_projection(const char *reader, const char *source, const double place[2],
                          projection_facts *projection, sim_problem *problem) {
    const json_digits x = json_spell_number(place[0]), y = json_spell_number(place[1]);
    return units_ask((const char *const[]){reader, source, x.text, y.text, NULL}, projection,
                     sizeof *projection, problem);
}

/* Whether a projection might have the grid read wrongly by its header alone. */
static bool is_unusual(char *text) {
    for (char *at = text; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return strstr(text, "foot") || strstr(text, "feet") || strstr(text, "epsg:") ||
           (strstr(text, "mercator") && !strstr(text, "transverse"));
}

bool units_read_prj(level_draft *draft, const double place[2], projection_facts *projection) {
    source_path path;
    sim_problem problem = {0};
    if (given(draft->options->grid.units) || !sidecar_find(draft->options->input, "prj", &path)) {
        return true;
    }
    if (source_is_empty(path.text)) {
        draft_warn(draft, "skipped its .prj, which is empty");
        return true;
    }
    char *text = sidecar_read(&path, &problem);
    const bool goes_without = text && !importers_are_there() && !is_unusual(text);
    const bool ok = text && (goes_without ||
                             units_ask_projection("prj", path.text, place, projection, &problem));
    free(text);
    if (goes_without) {
        draft_warn(draft, "skipped its .prj, which is read only after `make importers`");
    }
    return ok || draft_fail(draft, "%s; or give --units, to do without its .prj", problem.message);
}

static const char *name_of_unit(double metres) {
    return is_about(metres, 1)                 ? "metres"
           : is_about(metres, METRES_PER_FOOT) ? "feet"
           : is_about(metres, 0.01)            ? "centimetres"
                                               : "its own unit";
}

bool units_settle(level_draft *draft, projection_facts *projection, heightmap_units guess,
                  double latitude) {
    const int64_t asked = draft->options->grid.units;
    if (given(asked) || !projection->known) {
        const heightmap_units units = (heightmap_units)given_or(asked, guess);
        if (units == UNITS_DEGREES && !(fabs(latitude) < 90)) {
            return draft_fail(draft, "--units: cannot be degrees, at a latitude of %g", latitude);
        }
        const double length = units == UNITS_FEET ? METRES_PER_FOOT : 1;
        *projection =
            (projection_facts){.geographic = units == UNITS_DEGREES,
                               .metres = units == UNITS_DEGREES ? globe_degree_at(latitude)
                                                                : (ground_metres){length, length},
                               .map_unit = length,
                               .height_unit = projection->height_unit};
    }
    if (!given(asked)) {
        draft_assume(draft, "its coordinates are in %s%s%s (--units)",
                     projection->geographic ? "degrees" : name_of_unit(projection->map_unit),
                     projection->name[0] ? ", of " : "", projection->name);
    }
    const double stretch = projection->map_unit / projection->metres.north;
    if (!projection->geographic && stretch != 1) {
        draft_assume(draft, "its map is %.3g times the size of the ground there, which is undone",
                     stretch);
    }
    return true;
}

double units_height_factor(level_draft *draft, const projection_facts *projection) {
    const decimal asked = draft->options->grid.height_scale;
    const double factor = draft_real(asked, 1), said = projection->height_unit;
    const bool in_feet = projection->known && is_about(projection->map_unit, METRES_PER_FOOT);
    const double unit = said != 0 ? said : in_feet ? projection->map_unit : 1;
    /* A factor stands in for a unit that was only assumed, and is not applied twice. */
    if (given(asked) && (said == 0 || (said != 1 && is_about(factor, said)) ||
                         (fabs(said) != 1 && is_about(-factor, said)))) {
        return factor;
    }
    if (unit != 1 || said == 0) {
        draft_assume(draft, "the values are %s in %s%s (--height-scale)",
                     unit < 0 ? "depths" : "heights", name_of_unit(fabs(unit)),
                     said != 0 ? ", as the file says"
                     : in_feet ? ", like its coordinates"
                               : "");
    }
    return unit * factor;
}
