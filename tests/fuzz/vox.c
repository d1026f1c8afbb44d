/* MagicaVoxel's .vox, and now and then the search for a hull in what it holds. */
#include "levels/import/model/vox.h"
#include "levels/import/model/block_hull.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/levels/boats/vox_scene.h"
#include "tools/testbed/boat_models.h"

#include <stdlib.h>

enum {
    SEARCH_ONE_IN = 1024 /* A search takes as long as thousands of readings. */
};

void fuzz_run(const fuzz_part *parts, size_t count) {
    (void)count;
    static found_hull hull, blocks;
    model_mesh mesh = {0};
    sim_problem problem = {0};
    bool ok = vox_read(&mesh, parts[0].data, parts[0].size, &problem);
    if (ok && (parts[0].size + mesh.count / 2) % SEARCH_ONE_IN == 0) {
        ok = hull_find(&hull, &mesh, &(model_axes){0}, &(hull_wishes){10, .usual_up = 2}, &problem);
        FUZZ_REQUIRE(!ok || (hull.box_count > 0 && hull.beam > 0 && hull.draught < hull.height));
        FUZZ_REQUIRE(
            !ok ||
            !block_hull_make(&blocks, &(mesh_transform){0}, &hull, &mesh, &(sim_problem){0}) ||
            blocks.box_count > 0);
    }
    FUZZ_REQUIRE(ok == (problem.message[0] == '\0'));
    mesh_free(&mesh);
}

void fuzz_make_seeds(void) {
    seed_put(vox_scene, sizeof vox_scene - 1);
    seed_finish();
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    FUZZ_REQUIRE(out != NULL);
    model_write_vox(12, out);
    FUZZ_REQUIRE(fclose(out) == 0);
    seed_put(bytes, size);
    seed_finish();
    free(bytes);
}
