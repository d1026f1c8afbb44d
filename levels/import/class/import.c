/* Reads the inputs, checks the class by compiling it, and only then puts the files in place. */
#include "levels/import/class/import.h"

#include "levels/import/class/balance.h"
#include "levels/import/class/design.h"
#include "levels/import/model/block_hull.h"
#include "levels/import/model/model_file.h"
#include "levels/load.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ASSUME(job, ...) report_add(&(job)->notes->assumed, "", "", __VA_ARGS__)

typedef struct class_job {
    const class_import_options *options;
    import_notes *notes;
    imported_class *made;
    model_mesh mesh;
    polar_table polar;
    char *text;
} class_job;

static bool fail(class_job *job, const char *file, const sim_problem *problem) {
    return report_add(&job->notes->errors, file, problem->path, "%s", problem->message);
}

static bool claim_files(class_job *job) {
    const class_import_options *options = job->options;
    imported_class *made = job->made;
    level_report *errors = &job->notes->errors;
    const output_rules rules = {
        {options->model, options->polar}, options->is_recording, options->force, errors};
    if (!output_claim(&made->class, options->output, NULL, &rules)) {
        return false;
    }
    if (!options->model) {
        return true;
    }
    /* boat.glb is often made into boat.json. */
    if (!output_name(&made->model, options->output, ".glb", errors) ||
        !output_claim(&made->model, options->output,
                      output_is_input(&made->model, &rules) ? ".model.glb" : ".glb", &rules) ||
        !output_claim(&made->picture, options->output, ".hull.png", &rules)) {
        return false;
    }
    const char *name = path_last_part(made->model.path);
    if (strcmp(made->model.path, made->class.path) == 0) {
        return report_add(errors, "", "--output", "is the class's file, so end it with .json");
    }
    return (strlen(name) < MODEL_NAME_CAPACITY && text_is_plain(name, strlen(name))) ||
           report_add(errors, "", "--output", "needs a name of plain UTF-8, and under %d bytes",
                      MODEL_NAME_CAPACITY);
}

/* ---- Reading ---- */

static void tell_direction(class_job *job, const char *what, model_direction direction) {
    if (direction.reason) {
        ASSUME(job, "%s is %s, as %s; --%s corrects it", what, direction_name(direction),
               direction.reason, what);
    }
}

static bool read_hull(class_job *job) {
    const class_import_options *options = job->options;
    imported_class *made = job->made;
    hull_wishes wishes = {.length = options->length, .draught = options->draught};
    if (!options->model) {
        design_plain_hull(&made->hull, &wishes);
        ASSUME(job, "a plain keelboat's hull, as there is no model");
        return true;
    }
    wishes.usual_up = model_usual_up(model_format_of(options->model));
    made->axes = options->axes;
    sim_problem problem = {0};
    if (!model_read(&job->mesh, options->model, &problem) ||
        !hull_find(&made->hull, &job->mesh, &made->axes, &wishes, &problem)) {
        return fail(job, options->model, &problem);
    }
    made->triangles = job->mesh.count;
    if (made->axes.askew != 0) {
        ASSUME(job, "it lay %.0f degrees off its axes, and is straightened",
               fabs(made->axes.askew));
    }
    if (made->hull.lopsided) {
        report_add(&job->notes->warnings, "", "",
                   "the hull's two sides differ. Unless they should, check the picture, and give "
                   "--up and --forward");
    }
    tell_direction(job, "up", made->axes.up);
    tell_direction(job, "forward", made->axes.forward);
    return true;
}

static void tell_measures(class_job *job) {
    const imported_class *made = job->made;
    const mesh_box whole = mesh_bounds(&job->mesh);
    ASSUME(job,
           "the hull is %.2f by %.2f m%s, in a model that is %.2f long, %.2f wide and %.2f high",
           made->hull.length, made->hull.beam, made->hull.has_fin ? " with a fin keel" : "",
           mesh_box_size(&whole, 2), mesh_box_size(&whole, 0), mesh_box_size(&whole, 1));
    if (job->options->draught == 0) {
        ASSUME(job,
               "it draws %.2f m, with about a third of the hull under water; --draught corrects it",
               made->hull.draught);
    }
}

static void choose_drive(class_job *job) {
    const class_import_options *options = job->options;
    const char *rig = job->made->hull.rig;
    const bool guessed = options->drive == IMPORTED_DRIVE_GUESSED && !options->polar;
    job->made->sails = guessed ? rig != NULL : options->drive != IMPORTED_PROPELLER;
    if (guessed) {
        ASSUME(job, "it %s, as %s; --drive corrects it", rig ? "sails" : "has a propeller",
               rig ? rig : "the model has no sails");
    }
    if (job->made->sails && !options->polar) {
        design_plain_polar(&job->polar, options->length);
        ASSUME(job, "it is as fast as a cruising yacht of its length; --polar corrects it");
    }
}

/* ---- The class ---- */

static sim_level *compile_text(const char *text, level_report *report) {
    static const char before[] = "{\"water\": [{}], \"classes\": {\"imported\": ", after[] = "}}";
    const size_t size = sizeof before + strlen(text) + sizeof after;
    char *json = malloc(size);
    if (!json) {
        report_add(report, "", "", "out of memory");
        return NULL;
    }
    (void)snprintf(json, size, "%s%s%s", before, text, after);
    sim_level *level = level_parse(json, report);
    free(json);
    return level;
}

static bool compile_class(class_job *job, const found_hull *hull, level_report *report) {
    imported_class *made = job->made;
    const class_design design = {hull, made->sails ? &job->polar : NULL,
                                 job->options->model ? path_last_part(made->model.path) : NULL};
    free(job->text);
    job->text = design_write(&design);
    report->count = 0;
    if (!job->text) {
        return report_add(report, "", "", "out of memory");
    }
    sim_level *level = compile_text(job->text, report);
    if (!level) {
        return false;
    }
    made->mass = (double)level_describe(level)->classes.items[0].mass / DECIMAL_ONE;
    level_destroy(level);
    return true;
}

static bool make_class_of_blocks(class_job *job, sim_problem *problem) {
    imported_class *made = job->made;
    if (made->axes.askew != 0) {
        return problem_set(problem, "", "its voxels lie askew");
    }
    found_hull *hull = malloc(sizeof *hull);
    if (!hull) {
        return problem_set(problem, "", "memory is short");
    }
    mesh_transform fit;
    level_report report;
    const bool ok =
        block_hull_make(hull, &fit, &made->hull, &job->mesh, problem) &&
        (balance_of(hull, made->sails).upright ||
         problem_set(problem, "", "they would not float upright")) &&
        (compile_class(job, hull, &report) ||
         problem_set(problem, "", "a level would refuse them: %.200s", report.lines[0]));
    if (ok) {
        made->hull = *hull;
        mesh_move(&job->mesh, &fit);
        ASSUME(job, "it is made of blocks of %.3g m, to build on; --boxes makes a fixed hull",
               hull->block_size);
    }
    free(hull);
    return ok;
}

static bool make_class(class_job *job) {
    const class_import_options *options = job->options;
    choose_drive(job);
    if (options->model && model_format_of(options->model) == MODEL_VOX && !options->boxes) {
        sim_problem problem = {0};
        if (make_class_of_blocks(job, &problem)) {
            return true;
        }
        report_add(&job->notes->warnings, "", "", "it has boxes, and no blocks to build on, as %s",
                   problem.message);
    }
    level_report report;
    if (!compile_class(job, &job->made->hull, &report)) {
        static const char owner[] = "classes.imported.";
        const char *key = strstr(report.lines[0], owner);
        return report_add(&job->notes->errors, options->model ? options->model : options->polar, "",
                          "makes no class that floats; check %s. Its %s",
                          job->made->hull.lopsided ? "--up and --forward, as its sides differ"
                                                   : "--length and --draught",
                          key ? key + strlen(owner) : report.lines[0]);
    }
    return true;
}

/* ---- Writing ---- */

static bool finish_draft(class_job *job, const output_file *file, FILE *out) {
    bool written = out && !ferror(out);
    written &= out && fclose(out) == 0;
    return written || output_cannot_write(file->path, &job->notes->errors);
}

static bool draft_class(class_job *job) {
    FILE *out = fopen(job->made->class.draft_path, "wbx");
    if (out) {
        (void)fputs(job->text, out);
    }
    return finish_draft(job, &job->made->class, out);
}

static bool draft_model(class_job *job) {
    const class_import_options *options = job->options;
    const imported_class *made = job->made;
    sim_problem problem = {0};
    FILE *out = fopen(made->model.draft_path, "wbx");
    const bool converted = !out || model_write_glb(options->model, &made->hull.placing, &job->mesh,
                                                   out, &job->notes->warnings, &problem);
    return finish_draft(job, &made->model, out) &&
           (converted || fail(job, options->model, &problem)) &&
           (options->draw(made->picture.draft_path, &made->hull, &job->mesh, &problem) ||
            fail(job, "", &problem));
}

static bool publish(class_job *job, const output_file *file) {
    return file->path[0] == '\0' || rename(file->draft_path, file->path) == 0 ||
           output_cannot_write(file->path, &job->notes->errors);
}

bool class_import(imported_class *made, const class_import_options *options, import_notes *notes) {
    class_job job = {.options = options, .notes = notes, .made = made};
    const bool ok = claim_files(&job) &&
                    (!options->polar || polar_file_read(&job.polar, options->polar, notes)) &&
                    read_hull(&job) && make_class(&job) && draft_class(&job) &&
                    (!options->model || draft_model(&job)) && publish(&job, &made->model) &&
                    publish(&job, &made->picture) && publish(&job, &made->class);
    if (ok && options->model) {
        tell_measures(&job);
    }
    if (!ok) {
        (void)remove(made->class.draft_path);
        (void)remove(made->model.draft_path);
        (void)remove(made->picture.draft_path);
    }
    mesh_free(&job.mesh);
    free(job.text);
    return ok;
}
