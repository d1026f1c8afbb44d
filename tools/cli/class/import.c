/* `truewake class import`: a class of boat from a model, a polar or both. */
#include "levels/import/class/import.h"
#include "net/record/chunk.h"
#include "tools/cli/class/picture.h"
#include "tools/cli/level/summary.h"
#include "tools/cli/print.h"

#include <string.h>

typedef struct import_settings {
    const char *model, *polar, *output, *up, *forward, *drive;
    double length, draught;
    bool boxes, force;
} import_settings;

/* clang-format off */
static const cli_option options[] = {
    {"MODEL", NULL, "A glTF, GLB, OBJ or STL file, or MagicaVoxel's .vox", CLI_INTO(import_settings, model)},
    {"--output", "CLASS", "The class's file to write", CLI_INTO(import_settings, output), .required = true, .alias = "-o"},
    {"--length", "M", "Of the hull, from stem to stern", CLI_INTO(import_settings, length), .required = true, .min = 2, .max = 250},
    {"--polar", "FILE", "Make it sail at these speeds: knots by true wind angle and speed", CLI_INTO(import_settings, polar)},
    {"--up", "AXIS", "Which way is up in the model, such as z or -y", CLI_INTO(import_settings, up), .needs = "MODEL"},
    {"--forward", "AXIS", "Which way its bow points", CLI_INTO(import_settings, forward), .needs = "MODEL"},
    {"--draught", "M", "How deep it floats", CLI_INTO(import_settings, draught), .min = 0.05, .max = 30},
    {"--drive", "DRIVE", "sail or propeller; as the model suggests otherwise", CLI_INTO(import_settings, drive), .needs = "MODEL"},
    {"--boxes", NULL, "Give a .vox a fixed hull, in place of blocks to build on", CLI_INTO(import_settings, boxes), .needs = "MODEL"},
    {"--force", NULL, "Replace files that exist", CLI_INTO(import_settings, force)},
};
/* clang-format on */

static bool is_recording(const char *path) {
    return source_has_mark(path, 0, TWR_SIGNATURE, TWR_SIGNATURE_SIZE);
}

static bool read_direction(const char *flag, const char *text, model_direction *direction,
                           level_report *errors) {
    return !text || direction_parse(direction, text) ||
           report_add(errors, "", flag, "must be x, y, z, -x, -y or -z, not \"%s\"", text);
}

static bool read_drive(const import_settings *settings, imported_drive *drive,
                       level_report *errors) {
    if (!settings->drive) {
        return true;
    }
    *drive = strcmp(settings->drive, "sail") == 0 ? IMPORTED_SAIL : IMPORTED_PROPELLER;
    if (*drive == IMPORTED_PROPELLER && strcmp(settings->drive, "propeller") != 0) {
        return report_add(errors, "", "--drive", "must be sail or propeller, not \"%s\"",
                          settings->drive);
    }
    return *drive == IMPORTED_SAIL || !settings->polar ||
           report_add(errors, "", "--drive", "must be sail with a --polar");
}

static bool read_options(const import_settings *settings, class_import_options *wanted,
                         level_report *errors) {
    *wanted = (class_import_options){.model = settings->model,
                                     .polar = settings->polar,
                                     .output = settings->output,
                                     .length = settings->length,
                                     .draught = settings->draught,
                                     .boxes = settings->boxes,
                                     .force = settings->force,
                                     .is_recording = is_recording,
                                     .draw = hull_picture_draw};
    model_axes *axes = &wanted->axes;
    return (settings->model || settings->polar ||
            report_add(errors, "", "", "give a MODEL, a --polar or both")) &&
           read_drive(settings, &wanted->drive, errors) &&
           read_direction("--up", settings->up, &axes->up, errors) &&
           read_direction("--forward", settings->forward, &axes->forward, errors) &&
           (!settings->up || !settings->forward || axes->up.axis != axes->forward.axis ||
            report_add(errors, "", "--forward", "must be along another axis than --up"));
}

static void put_class(json_line *line, const imported_class *made) {
    json_put_text(line, "class", made->class.path);
    json_put_number(line, "length", made->hull.length);
    json_put_number(line, "beam", made->hull.beam);
    json_put_number(line, "draught", made->hull.draught);
    json_put_number(line, "mass", made->mass);
    json_put_text(line, "drive", made->sails ? "sail" : "propeller");
    if (made->triangles > 0) {
        json_put_text(line, "model", made->model.path);
        json_put_text(line, "picture", made->picture.path);
        json_put_whole(line, "triangles", (int64_t)made->triangles);
        json_put_whole(line, hull_parts_name(&made->hull), made->hull.box_count);
        json_put_text(line, "up", direction_name(made->axes.up));
        json_put_text(line, "forward", direction_name(made->axes.forward));
    }
}

static void print_class(const imported_class *made) {
    const found_hull *hull = &made->hull;
    print_line(stdout, "Wrote %s: %g x %.2f m, draught %.2f m, %.0f kg", made->class.path,
               hull->length, hull->beam, hull->draught, made->mass);
    if (made->triangles > 0) {
        print_line(stdout, "Wrote %s: the model's %zu triangles, in metres and the hull's frame",
                   made->model.path, made->triangles);
        print_line(stdout, "Wrote %s: the hull's %d %s, drawn over the model", made->picture.path,
                   hull->box_count, hull_parts_name(hull));
    }
}

static cli_status import(const cli_context *context, const void *given_settings) {
    class_import_options wanted;
    import_notes notes = {0};
    imported_class made = {0};
    const bool ok = read_options(given_settings, &wanted, &notes.errors) &&
                    class_import(&made, &wanted, &notes);
    if (context->json) {
        json_line line = json_line_begin(stdout);
        json_put_flag(&line, "ok", ok);
        if (ok) {
            put_class(&line, &made);
        }
        summary_put_lines(&line, "errors", &notes.errors);
        summary_put_lines(&line, "assumed", &notes.assumed);
        summary_put_lines(&line, "warnings", &notes.warnings);
        json_line_end(&line);
    } else if (ok) {
        print_class(&made);
        summary_print_lines("assumed", &notes.assumed);
        summary_print_lines("warning", &notes.warnings);
    }
    return ok ? CLI_OK : print_report(&notes.errors);
}

const cli_command cli_class_import = {"class import",
                                      "Make a class of boat from a model or a polar",
                                      CLI_OPTIONS(import_settings, options), import};
