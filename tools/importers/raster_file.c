#include "tools/importers/raster_file.h"

#include "levels/grid/heightmap.h"
#include "levels/import/external/protocol.h"
#include "levels/import/external/sidecar.h"
#include "tools/importers/gdal_setup.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FOLDER "/vsimem/"
#define TILE_PATTERN "n00e000"

static void put_in_memory(const char *name, void *bytes, size_t size) {
    (void)VSIFCloseL(VSIFileFromMemBuffer(name, bytes, size, TRUE));
}

static bool copy_world_file(const char *path, sim_problem *problem) {
    static const char *const endings[] = {"tfw", "tifw", "bpw", "bmpw", "wld"};
    source_path found;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (sidecar_find(path, endings[i], &found)) {
            char *text = sidecar_read(&found, problem);
            if (!text) {
                return false;
            }
            put_in_memory(FOLDER "terrain.wld", text, strlen(text));
            double transform[6];
            return GDALLoadWorldFile(FOLDER "terrain.wld", transform) ||
                   problem_set(problem, "", "has a .%s that is not six numbers, one to a line",
                               endings[i]);
        }
    }
    return true;
}

static bool is_tile_name(const char *at) {
    for (const char *wanted = TILE_PATTERN; *wanted; wanted++, at++) {
        const char *fits = *wanted == 'n' ? "ns" : *wanted == 'e' ? "ew" : "0123456789";
        if (!*at || !strchr(fits, tolower((unsigned char)*at))) {
            return false;
        }
    }
    return true;
}

/* An .hgt has no header: its size gives its samples, and its name gives its place. */
static bool name_tile(const char *path, size_t size, char name[NAME_CAPACITY],
                      sim_problem *problem) {
    if (size != 2 * 1201 * 1201 && size != 2 * 3601 * 3601 && size != 2 * 1801 * 3601) {
        return problem_set(
            problem, "",
            "has %zu bytes, but an .hgt has 1201 or 3601 samples each way, of 2 bytes; "
            "is it cut short?",
            size);
    }
    const char *slash = strrchr(path, '/');
    for (const char *at = slash ? slash + 1 : path; *at; at++) {
        if (is_tile_name(at)) {
            (void)snprintf(name, NAME_CAPACITY, FOLDER "%.*s.hgt", (int)strlen(TILE_PATTERN), at);
            return true;
        }
    }
    return problem_set(
        problem, "",
        "needs its place in its name, as in N44W072.hgt, to tell the size of its cells");
}

bool raster_file_fail(sim_problem *problem) {
    if (gdal_ran_out_of_memory()) {
        return problem_set(problem, "",
                           "takes more than %d MiB of memory to read; save it in smaller tiles",
                           IMPORTERS_MAX_MEMORY_MIB);
    }
    const char *cause = gdal_first_error();
    const char *colon = strstr(cause, FOLDER) == cause ? strchr(cause, ':') : NULL;
    return problem_set(problem, "", "is damaged or cut short%s%s", cause[0] ? ": " : "",
                       colon ? colon + 1 + (colon[1] == ' ') : cause);
}

GDALDatasetH raster_file_open(const char *path, sim_problem *problem) {
    gdal_setup();
    source_path source;
    sim_problem cause = {0};
    size_t size = 0;
    uint8_t *bytes = source_resolve(&source, NULL, path, &cause)
                         ? source_read(&source, HEIGHTMAP_MAX_MIB, &size, &cause)
                         : NULL;
    if (!bytes) {
        problem_set(problem, "", "cannot be read: %s", cause.message);
        return NULL;
    }
    const char *dot = strrchr(path, '.');
    const bool tile = dot && strcasecmp(dot, ".hgt") == 0;
    char name[NAME_CAPACITY] = FOLDER "terrain.image";
    if (!(tile ? name_tile(path, size, name, problem) : copy_world_file(path, problem))) {
        free(bytes);
        return NULL;
    }
    put_in_memory(name, bytes, size);
    /* Overviews are left unread, since a file can say that they lie in another. */
    GDALDatasetH raster = GDALOpenEx(name, GDAL_OF_RASTER,
                                     tile ? (const char *const[]){"SRTMHGT", NULL}
                                          : (const char *const[]){"GTiff", "BMP", NULL},
                                     (const char *const[]){"OVERVIEW_LEVEL=NONE", NULL}, NULL);
    if (!raster && !gdal_first_error()[0]) {
        problem_set(problem, "", "is not a TIFF or a BMP image, or is cut short");
    } else if (!raster || GDALGetRasterCount(raster) == 0) {
        raster_file_fail(problem);
        return NULL;
    }
    return raster;
}
