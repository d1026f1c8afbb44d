/* Reading MagicaVoxel's .vox. */
#include "levels/import/model/vox.h"
#include "tests/levels/boats/vox_scene.h"
#include "tests/levels/fixture.h"

#include <string.h>

Test(vox, a_scene_turns_moves_and_hides_its_models) {
    model_mesh mesh = {0};
    sim_problem problem = {0};
    cr_assert(vox_read(&mesh, (const uint8_t *)vox_scene, sizeof vox_scene - 1, &problem), "%s",
              problem.message);
    /* About its middle the row spans (-2, -1, -1) to (1, 0, 0), and the turn takes (x, y) to (-y,
     * x). */
    const mesh_box box = mesh_bounds(&mesh), expected = {{10, 18, 29}, {11, 21, 30}};
    cr_expect_arr_eq(&box, &expected, sizeof box);
    cr_expect_arr_eq(mesh.triangles[0].colour, "\xff\xff\xcc", 3);

    /* Faces that all look outward, and close it, sum to its volume. */
    double volume = 0;
    for (size_t i = 0; i < 3 * mesh.count; i++) {
        float(*c)[3] = mesh.triangles[i / 3].corners;
        const size_t a = i % 3, b = (i + 1) % 3, d = (i + 2) % 3;
        volume += c[0][a] * (c[1][b] * c[2][d] - c[1][d] * c[2][b]) / 6.0;
    }
    cr_expect_float_eq(volume, 3, 1e-6);
    mesh_free(&mesh);
}

static const char *refusal(const void *bytes, size_t size) {
    static sim_problem problem;
    model_mesh mesh = {0};
    cr_assert_not(vox_read(&mesh, bytes, size, &problem), "%zu bytes", size);
    mesh_free(&mesh);
    return problem.message;
}

Test(vox, a_file_that_is_cut_anywhere_is_refused_as_such) {
    for (size_t size = 4; size < sizeof vox_scene - 1; size += 3) {
        cr_assert_str_eq(refusal(vox_scene, size), "is cut short");
    }
}

Test(vox, a_scene_that_holds_itself_is_refused) {
    char bytes[sizeof vox_scene];
    memcpy(bytes, vox_scene, sizeof bytes);
    const size_t first_child = 20 + 24 + 28 + 12 + 12;
    cr_assert_eq(bytes[first_child], 1);
    bytes[first_child] = 0;
    expect_within(refusal(bytes, sizeof bytes - 1), "goes round in a circle");
    expect_within(refusal("RIFF and so on, for long enough", 30), "is not a MagicaVoxel file");
}
