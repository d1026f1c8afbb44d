/* Runs an importer, checks its level by compiling it, and only then puts the files in place. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for realpath. */

#include "levels/import/import.h"

#include "levels/compile/compile.h"
#include "levels/import/draft/output.h"
#include "levels/import/grid.h"
#include "levels/import/spawn.h"
#include "levels/import/terrain/kind.h"
#include "levels/import/tiled/tiled.h"
#include "levels/json/record.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define HEIGHTS_ENDING ".heights.png"

typedef struct import_job {
    level_draft draft;
    output_file level, heights;
} import_job;

static bool cannot_write(import_job *job, const char *path) {
    return output_cannot_write(path, &job->draft.notes->errors);
}

static bool claim(import_job *job, output_file *file, const char *ending) {
    const import_options *options = job->draft.options;
    const output_rules rules = {
        {options->input}, options->is_recording, options->force, &job->draft.notes->errors};
    return output_claim(file, options->output, ending, &rules);
}

/* Both are absolute, and `folder` ends with a slash. */
static void put_relative_path(level_draft *draft, const char *folder, const char *file) {
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == file[i]; i++) {
        shared = folder[i] == '/' ? i + 1 : shared;
    }
    char path[3 * SOURCE_PATH_CAPACITY];
    size_t used = 0;
    /* Paths that share only the root are unlikely to be moved together, so the path stays absolute.
     */
    for (const char *at = folder + shared; shared > 1 && *at; at++) {
        used += *at == '/' ? (size_t)snprintf(path + used, sizeof path - used, "../") : 0;
    }
    (void)snprintf(path + used, sizeof path - used, "%s", shared > 1 ? file + shared : file);
    draft_put_text(draft, draft->terrain, "heightmap", path);
}

/* The folder that holds `path`, absolute and with a slash at its end. */
static bool find_folder(const char *path, char folder[SOURCE_PATH_CAPACITY]) {
    (void)snprintf(folder, SOURCE_PATH_CAPACITY, "%.*s.", (int)(path_last_part(path) - path), path);
    char *real = realpath(folder, NULL);
    const bool found = real && snprintf(folder, SOURCE_PATH_CAPACITY, "%s%s", real,
                                        real[1] ? "/" : "") < SOURCE_PATH_CAPACITY;
    free(real);
    return found;
}

static bool refer_to_input(import_job *job, const char *output_folder) {
    const char *input = job->draft.options->input;
    char file[2 * SOURCE_PATH_CAPACITY];
    if (!find_folder(input, file)) {
        return draft_fail(&job->draft, "%s", strerror(errno));
    }
    const size_t used = strlen(file);
    (void)snprintf(file + used, sizeof file - used, "%s", path_last_part(input));
    put_relative_path(&job->draft, output_folder, file);
    return text_is_plain(file, strlen(file)) ||
           draft_fail(&job->draft,
                      "a level cannot refer to a path that is not plain UTF-8; rename it");
}

static bool refer_to_own_heights(import_job *job) {
    if (!claim(job, &job->heights, HEIGHTS_ENDING)) {
        return false;
    }
    memcpy(job->draft.heights_path, job->heights.draft_path, SOURCE_PATH_CAPACITY);
    draft_put_text(&job->draft, job->draft.terrain, "heightmap",
                   path_last_part(job->heights.draft_path));
    return true;
}

static bool read_input(import_job *job) {
    const import_options *options = job->draft.options;
    char output_folder[SOURCE_PATH_CAPACITY];
    if (!find_folder(options->output, output_folder)) {
        return cannot_write(job, options->output);
    }
    source_path path;
    heightmap_file file;
    sim_problem problem = {0};
    if (!source_resolve(&path, NULL, options->input, &problem) ||
        !heightmap_open(&file, &path, &problem)) {
        return draft_fail(&job->draft, "cannot be read: %s", problem.message);
    }
    const terrain_kind kind = terrain_kind_of(options, &file);
    const bool is_grid = kind == TERRAIN_NONE && file.format != HEIGHTMAP_UNKNOWN;
    const bool ok =
        (is_grid && options->sea_depth == 0 ? refer_to_input(job, output_folder)
                                            : refer_to_own_heights(job)) &&
        (is_grid                ? import_grid(&job->draft, &file)
         : kind != TERRAIN_NONE ? import_terrain(&job->draft, kind, &file)
                                : import_tiled(&job->draft, &path, file.bytes, file.size));
    free(file.bytes);
    return ok;
}

static bool check_class(level_draft *draft) {
    const cJSON class = {.type = cJSON_String, .valuestring = (char *)draft->options->class};
    const json_file command_line = {.report = &draft->notes->errors};
    const json_node root = json_root(&command_line);
    const json_node node = {&command_line, &root, "--class", 0, &class};
    return !class.valuestring || json_read_name(&node, &draft->names, TARGET_CLASS);
}

static sim_level *compile_draft(level_draft *draft, level_report *warnings) {
    json_file copy = draft->file; /* Compiling takes the items' properties out of the tree. */
    copy.root = draft->out_of_memory ? NULL : cJSON_Duplicate(draft->file.root, true);
    if (!copy.root) {
        draft_fail(draft, "does not fit in memory");
        return NULL;
    }
    const json_node root = json_root(&copy);
    sim_level *level = compile_level(&root, warnings);
    json_close(&copy);
    return level;
}

static bool ensure_spawn(level_draft *draft) {
    sim_level *level = compile_draft(draft, NULL);
    const bool compiled = level != NULL;
    if (compiled) {
        import_spawn(draft, level);
    }
    level_destroy(level);
    return compiled;
}

static bool publish(import_job *job) {
    level_draft *draft = &job->draft;
    if (draft->wrote_heights &&
        !cJSON_SetValuestring(cJSON_GetObjectItem(draft->terrain, "heightmap"),
                              path_last_part(job->heights.path))) {
        return draft_fail(draft, "does not fit in memory");
    }
    FILE *out = fopen(job->level.draft_path, "wbx");
    if (!out) {
        return cannot_write(job, job->level.path);
    }
    draft_print(draft, out);
    bool written = !ferror(out);
    written &= fclose(out) == 0;
    if (written && draft->wrote_heights &&
        rename(job->heights.draft_path, job->heights.path) != 0) {
        return cannot_write(job, job->heights.path);
    }
    return (written && rename(job->level.draft_path, job->level.path) == 0) ||
           cannot_write(job, job->level.path);
}

sim_level *level_import(const import_options *options, import_notes *notes) {
    import_job job = {0};
    sim_level *level = NULL;
    if (draft_init(&job.draft, options, notes) && check_class(&job.draft) &&
        claim(&job, &job.level, NULL) && read_input(&job) && ensure_spawn(&job.draft)) {
        level = compile_draft(&job.draft, &notes->warnings);
    }
    if (!level || !publish(&job)) {
        (void)remove(job.level.draft_path);
        (void)remove(job.heights.draft_path);
        level_destroy(level);
        level = NULL;
    }
    draft_free(&job.draft);
    return level;
}
