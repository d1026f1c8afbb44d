/* The `truewake-importers` executable: the readers whose libraries are too heavy for the server.
 * `truewake` runs it, as levels/import/external/protocol.h says. */
#include "levels/import/external/protocol.h"
#include "tools/importers/confine.h"
#include "tools/importers/readers.h"

#include <string.h>

static const struct {
    const char *name;
    int argument_count;
    importer_reader *read;
} readers[] = {
    {"prj", 3, prj_read},
    {"epsg", 3, epsg_read},
    {"raster-facts", 4, raster_facts_read},
    {"raster", 6, raster_samples_read},
    {"exr", 1, exr_channel_read},
    {"limits", 0, limits_read},
    {"model", 1, model_read_triangles},
    {"glb", 13, model_convert_to_glb},
};

static bool run_reader(int count, char *const *words, sim_problem *problem) {
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        if (count == 2 + readers[i].argument_count && strcmp(words[0], IMPORTERS_PROTOCOL) == 0 &&
            strcmp(words[1], readers[i].name) == 0) {
            return confine_process(problem) && readers[i].read(words + 2, stdout, problem) &&
                   ((fflush(stdout) == 0 && !ferror(stdout)) ||
                    problem_set(problem, "", "was read, but the result could not be passed on"));
        }
    }
    return problem_set(problem, "",
                       "needs a " IMPORTERS_PROGRAM " of the same version as truewake; run `make "
                       "importers` again");
}

int main(int argc, char **argv) {
    if (argc < 3) {
        (void)fputs("This program is run by `truewake`, when it imports a file.\n", stderr);
        return IMPORTERS_REFUSED;
    }
    sim_problem problem = {0};
    if (run_reader(argc - 1, argv + 1, &problem)) {
        return 0;
    }
    for (char *at = strpbrk(problem.message, "\r\n"); at; at = strpbrk(at, "\r\n")) {
        *at = ' ';
    }
    (void)fprintf(stderr, "\n%s\t%s\n", problem.path, problem.message);
    return IMPORTERS_REFUSED;
}
