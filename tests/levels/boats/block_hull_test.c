/* The blocks of a model of voxels. */
#include "tests/sim/support/pond.h"

#include "levels/import/class/balance.h"
#include "levels/import/model/block_hull.h"
#include "tools/testbed/boat_models.h"

static model_mesh mesh;
static found_hull found, hull;

static void forget_mesh(void) {
    mesh_free(&mesh);
}

TestSuite(block_hull, .fini = forget_mesh);

static void add(double x, double y, double z, double width, double height, double length) {
    cr_assert(model_add_box(&mesh, (mesh_box){{x, y, z}, {x + width, y + height, z + length}}));
}

static void make(double length, double draught) {
    model_axes axes = {{1, 1, NULL}, {2, 1, NULL}, 0};
    mesh_transform fit;
    sim_problem problem = {0};
    cr_assert(hull_find(&found, &mesh, &axes, &(hull_wishes){length, draught, 1}, &problem) &&
                  block_hull_make(&hull, &fit, &found, &mesh, &problem),
              "%s", problem.message);
    mesh_move(&mesh, &fit);
}

/* Cells count from the starboard, bottom and stern corner. */
static bool has_block(int x, int y, int z) {
    const double corner[3] = {x * hull.block_size - hull.beam / 2,
                              y * hull.block_size - hull.draught,
                              z * hull.block_size - hull.length / 2};
    bool has = false;
    for (const mesh_box *box = hull.boxes; box < hull.boxes + hull.box_count; box++) {
        has |= fabs(box->low[0] - corner[0]) + fabs(box->low[1] - corner[1]) +
                   fabs(box->low[2] - corner[2]) <
               1e-6;
    }
    return has;
}

/* A punt of 8 by 4 by 20 with a floor one voxel thick, whose top strakes flare out, and meet the
 * sides only at an edge. It has a chest to port, and a mast. */
Test(block_hull, keeps_each_voxel_and_adds_a_dry_floor_and_joints) {
    add(1, 0, 0, 6, 1, 20);
    for (int side = 0; side < 2; side++) {
        add(1 + 5 * side, 1, 1, 1, 2, 18);
        add(7 * side, 3, 0, 1, 1, 20);
        add(1, 1, 19 * side, 6, 2, 1);
    }
    add(5, 1, 12, 1, 2, 1);
    add(3, 1, 9, 2, 15, 1);
    make(10, 0.6);
    cr_expect(hull.block_size == 0.5 && hull.beam == 4 && hull.height <= 2.5);
    cr_expect(has_block(5, 2, 12) && !has_block(2, 2, 12), "the chest is to port");
    cr_expect(has_block(3, 1, 5) && !has_block(3, 2, 5), "the floor is just over the water");
    cr_expect(has_block(0, 3, 5) && has_block(1, 3, 5) && has_block(6, 3, 5) &&
              !has_block(0, 2, 5));
    ASSERT_NEAR(hull.helm[1], 1 - 0.6, 1e-6);
    const mesh_box model = mesh_bounds(&mesh);
    ASSERT_NEAR(model.low[0], -2, 1e-4);
    ASSERT_NEAR(model.low[1], -0.6, 1e-4);
    ASSERT_NEAR(model.high[2], 5, 1e-4);
    ASSERT_NEAR(balance_of(&hull, false).mass, 1025 * 3 * 0.6 * 10, 1e-3);
}

Test(block_hull, of_a_fine_model_is_coarser_and_both_its_sides_are_alike) {
    add(0, 0, 0, 61, 30, 200);
    make(20, 1);
    ASSERT_WITHIN(hull.box_count, HULL_MAX_BOXES / 3.0, HULL_MAX_BOXES);
    const mesh_box model = mesh_bounds(&mesh);
    ASSERT_NEAR(model.low[0], -model.high[0], 1e-4);
    ASSERT_WITHIN(hull.beam / 2 - model.high[0], 0, hull.block_size / 2);
    cr_expect(balance_of(&hull, false).upright);
}

Test(block_hull, that_is_stable_with_its_weight_above_the_water_is_still_driven_under_it) {
    add(0, 0, 0, 16, 6, 30);
    make(30, 0.5);
    const hull_balance balance = balance_of(&hull, false);
    cr_expect(balance.upright && balance.weight[1] > 0);
    ASSERT_WITHIN(balance.thrust_height, -0.5, -0.1);
}

/* A box of even weight that is as deep as it is wide, and half sunk, lolls. */
Test(block_hull, is_ballasted_if_it_would_not_float_upright) {
    add(0, 0, 0, 6, 6, 24);
    make(12, 1.5);
    const hull_balance balance = balance_of(&hull, false);
    cr_expect(balance.upright && balance.ballast > 1);
    ASSERT_NEAR(balance.metacentre, -0.75 + 3 * 3 / (12 * 1.5), 0.01);
}
