/* `truewake bench model`: how the time and memory of importing a model grow with its size. */
#include "levels/import/model/glb.h"
#include "tools/cli/bench/process/child.h"
#include "tools/cli/bench/verdict.h"
#include "tools/cli/print.h"
#include "tools/testbed/boat_models.h"

#include <math.h>

#define GROWTH 10
#define LARGE_TRIANGLES 1e6
#define LARGE_VOX_LENGTH 256

extern const cli_command cli_class_import;

typedef struct model_settings {
    bool check;
} model_settings;

static const cli_option options[] = {
    {"--check", NULL, "Fail if a target is missed", CLI_INTO(model_settings, check)},
};

typedef struct model_source {
    const char *file, *summary;
    void (*write)(const model_mesh *mesh, FILE *out); /* Null for voxels. */
    double share;                                     /* Of the large size. */
} model_source;

static const model_source sources[] = {
    {"boat.vox", "a boat that is 256 voxels long", NULL, 1},
    {"boat.glb", "a hull of a million triangles, as GLB", glb_write, 1},
    {"boat.stl", "the same as STL", model_write_stl, 1},
    {"boat.obj", "the same as OBJ", model_write_obj, 1},
};

/* In a child of its own, so that the mesh counts toward no import's memory. */
static cli_status write_source(const void *argument) {
    const model_source *source = argument;
    const lofted_hull hull = {12, 4, 2, .panels = (int)sqrt(source->share * LARGE_TRIANGLES / 2)};
    model_mesh mesh = {0};
    FILE *out = fopen(source->file, "wb");
    const bool ready = out && (!source->write || model_add_hull(&mesh, hull));
    if (ready && source->write) {
        source->write(&mesh, out);
    } else if (ready) {
        model_write_vox((int)lround(LARGE_VOX_LENGTH * cbrt(source->share)), out);
    }
    mesh_free(&mesh);
    return out && fclose(out) == 0 && ready
               ? CLI_OK
               : print_error("%s: cannot write it in the temporary folder", source->file);
}

static bool import_source(model_source source, double share, bench_child *child) {
    source.share = share;
    *child = child_start("write", write_source, &source);
    if (!child_wait(child)) {
        return false;
    }
    *child = CHILD_COMMAND("import", cli_class_import, source.file, "--length", "12", "--force",
                           "-o", "out.json");
    return child_wait(child);
}

static cli_status measure(const void *context) {
    bench_verdict verdict = {.json = ((const cli_context *)context)->json};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        bench_child small, large;
        if (!import_source(sources[i], 1.0 / GROWTH, &small) ||
            !import_source(sources[i], 1, &large)) {
            return CLI_BAD_INPUT;
        }
        verdict_begin(&verdict, sources[i].file, sources[i].summary);
        verdict_note(&verdict, "seconds", large.seconds);
        verdict_note(&verdict, "mb", large.megabytes);
        verdict_judge(&verdict, "time_to_a_tenth", large.seconds / small.seconds, TIMES_AT_MOST,
                      GROWTH);
        verdict_judge(&verdict, "memory_to_a_tenth", large.megabytes / small.megabytes,
                      TIMES_AT_MOST, GROWTH);
    }
    return verdict.missed ? CLI_CHECK_FAILED : CLI_OK;
}

static cli_status run(const cli_context *context, const void *given) {
    const model_settings *settings = given;
    const cli_status status = child_in_scratch(measure, context);
    return status == CLI_CHECK_FAILED && !settings->check ? CLI_OK : status;
}

const cli_command cli_bench_model = {
    .name = "bench model",
    .summary = "Measure how importing a model grows with its size",
    CLI_OPTIONS(model_settings, options),
    .run = run,
};
