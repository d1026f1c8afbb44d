/* Finding the hull in a model, and which way it lies. */
#include "tests/sim/support/pond.h"

#include "levels/import/model/hull.h"
#include "tests/levels/fixture.h"
#include "tools/testbed/boat_models.h"

static model_mesh mesh;
static found_hull hull;
static model_axes axes;

static void forget_mesh(void) {
    mesh_free(&mesh);
    axes = (model_axes){0};
}

TestSuite(model_hull, .fini = forget_mesh);

/* 10 by 3 by 1.5 m, under a taller rig, with a bowsprit of 2 m and a fin of 1.5. */
static void build_yacht(void) {
    forget_mesh();
    cr_assert(
        model_add_hull(&mesh, (lofted_hull){10, 3, 1.5, .panels = 16}) &&
        model_add_box(&mesh, (mesh_box){{-0.1, 1.5, 0.9}, {0.1, 15, 1.1}}) &&
        model_add_box(&mesh, (mesh_box){{-0.06, 1.35, 4.5}, {0.06, 1.5, 7}}) &&
        model_add_box(&mesh, (mesh_box){{-0.05, -1.5, -1}, {0.05, 0.1, 0.5}}) &&
        model_add_sheet(
            &mesh, (const float[4][3]){{0, 2.5F, 1}, {0, 15, 1}, {0.5F, 14, 0}, {2.5F, 2.5F, -4}}));
}

static void find(double length) {
    sim_problem problem = {0};
    cr_assert(hull_find(&hull, &mesh, &axes, &(hull_wishes){length, .usual_up = 1}, &problem), "%s",
              problem.message);
}

static const char *refusal(void) {
    static sim_problem problem;
    cr_assert_not(hull_find(&hull, &mesh, &axes, &(hull_wishes){10, .usual_up = 1}, &problem));
    return problem.message;
}

/* The top of the boxes over a spot, above their lowest point; 0 where there are none. */
static double top_at(double x, double z) {
    double top = -hull.draught;
    for (const mesh_box *box = hull.boxes; box < hull.boxes + hull.box_count; box++) {
        const bool over =
            x >= box->low[0] && x < box->high[0] && z >= box->low[2] && z < box->high[2];
        top = over ? fmax(top, box->high[1]) : top;
    }
    return top + hull.draught;
}

static void expect_the_yacht(void) {
    const mesh_box whole = mesh_bounds(&mesh);
    ASSERT_NEAR(hull.beam, 3, 0.12);
    ASSERT_NEAR(hull.height, 3, 0.2);
    ASSERT_NEAR(whole.low[2], -5, 0.1);
    ASSERT_NEAR(whole.high[2], 7, 0.3);
    ASSERT_NEAR(whole.high[0], 2.5, 0.15); /* The boom is still to port. */
    ASSERT_NEAR(whole.low[1], -hull.draught, 0.1);
    ASSERT_NEAR(top_at(0, 1), 3, 0.25);
    cr_expect(hull.has_fin && !hull.lopsided && top_at(1.2, 4.5) == 0 && top_at(0.1, 4.9) > 0);
}

Test(model_hull, is_found_under_a_rig_however_the_model_lies) {
    static const char *const ways[][2] = {
        {"+y", "+z"}, {"+z", "-x"}, {"-z", "+y"}, {"+x", "-z"}, {"-y", "-x"}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        model_axes meant;
        cr_assert(direction_parse(&meant.up, ways[i][0]) &&
                  direction_parse(&meant.forward, ways[i][1]));
        const mesh_transform turn = axes_turn(&meant);
        mesh_transform in_centimetres_far_off = {0};
        for (int k = 0; k < 9; k++) {
            in_centimetres_far_off.rows[k / 3][k % 3] = 100 * turn.rows[k % 3][k / 3];
            in_centimetres_far_off.rows[k / 3][3] = 9000 - 7000 * (k % 3);
        }
        build_yacht();
        mesh_move(&mesh, &in_centimetres_far_off);
        find(10);
        assert_context("up %s, forward %s", ways[i][0], ways[i][1]);
        cr_expect_str_eq(direction_name(axes.up), ways[i][0]);
        cr_expect_str_eq(direction_name(axes.forward), ways[i][1]);
        expect_the_yacht();
    }
}

Test(model_hull, is_found_in_a_scene_at_an_angle_on_a_sheet_of_water) {
    build_yacht();
    const double c = cos(0.5), s = sin(0.5);
    mesh_move(&mesh, &(mesh_transform){{{c, 0, s, 40}, {0, 1, 0, 0}, {-s, 0, c, 0}}});
    cr_assert(model_add_sheet(
        &mesh, (const float[4][3]){
                   {-300, 0.6F, -300}, {-300, 0.6F, 300}, {300, 0.6F, 300}, {300, 0.6F, -300}}));
    find(10);
    ASSERT_NEAR(fabs(axes.askew), 28.6, 1);
    ASSERT_NEAR(hull.beam, 3, 0.15);
    cr_expect(top_at(1.2, 4.5) == 0 && top_at(1.2, -4.5) > 0);
}

Test(model_hull, of_an_open_skin_has_sides_and_a_floor_above_the_water) {
    cr_assert(model_add_hull(&mesh, (lofted_hull){4, 1.6, 0.8, .open = true, .panels = 16}));
    mesh_move(&mesh, &(mesh_transform){{{-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 1, 0}}});
    find(4);
    cr_expect_str_eq(direction_name(axes.up), "-y");
    ASSERT_NEAR(hull.beam, 1.6, 1e-6);
    ASSERT_NEAR(top_at(0.75, -1), 0.8, 0.06);
    ASSERT_WITHIN(top_at(0, -1), hull.draught, 0.5);
    ASSERT_NEAR(hull.helm[1] + hull.draught, top_at(hull.helm[0], hull.helm[2]), 1e-9);
}

Test(model_hull, of_a_catamaran_is_two_with_a_bridge_that_is_clear_of_the_water) {
    cr_assert(model_add_hull(&mesh, (lofted_hull){12, 1.2, 1.5, .x = 2.4, .panels = 12}) &&
              model_add_hull(&mesh, (lofted_hull){12, 1.2, 1.5, .x = -2.4, .panels = 12}) &&
              model_add_box(&mesh, (mesh_box){{-2.4, 1.4, -5}, {2.4, 1.5, 2}}) &&
              model_add_box(&mesh, (mesh_box){{-1.8, 1.5, -2}, {1.8, 3, 2}}));
    find(12);
    cr_expect_str_eq(direction_name(axes.up), "+y");
    cr_expect_str_eq(direction_name(axes.forward), "+z");
    ASSERT_NEAR(hull.beam, 6, 1e-6);
    ASSERT_NEAR(top_at(0, -4), 1.5, 0.25);
    ASSERT_NEAR(top_at(0, 0), 3, 0.25);
    ASSERT_WITHIN(hull.draught, 0.4, 1);
    cr_expect(top_at(0, 4) == 0 && top_at(2.3, 4) > 0);
    for (const mesh_box *box = hull.boxes; box < hull.boxes + hull.box_count; box++) {
        cr_expect(box->low[1] > 0 || box->low[0] > 1.4 || box->high[0] < -1.4);
    }
}

Test(model_hull, of_a_raft_is_found_under_a_taller_sail_that_is_as_thick) {
    cr_assert(model_add_box(&mesh, (mesh_box){{0, 0, 0}, {5, 1, 8}}) &&
              model_add_box(&mesh, (mesh_box){{2, 1, 4}, {3, 12, 5}}) &&
              model_add_box(&mesh, (mesh_box){{0, 3, 5}, {5, 11, 6}}));
    find(8);
    cr_expect_str_eq(direction_name(axes.up), "+y");
    ASSERT_NEAR(hull.beam, 5, 1e-6);
    ASSERT_NEAR(top_at(0, 1.5), 1, 0.15);
}

Test(model_hull, keeps_its_outrigger_and_is_not_lost_beside_a_stray_face) {
    cr_assert(model_add_box(&mesh, (mesh_box){{-0.4, 0, 0}, {0.4, 0.8, 8}}) &&
              model_add_box(&mesh, (mesh_box){{2, 0, 1}, {2.4, 0.4, 7}}) &&
              model_add_sheet(&mesh, (const float[4][3]){{500, 400, 300},
                                                         {500.2F, 400, 300},
                                                         {500.2F, 400.2F, 300},
                                                         {500, 400.2F, 300}}));
    find(8);
    cr_expect(hull.lopsided && axes.up.axis == 1);
    ASSERT_NEAR(hull.beam, 2.8, 0.1);
}

Test(model_hull, sails_under_canvas_or_a_tall_mast_but_not_under_a_motor_boats) {
    static const struct {
        double mast;
        bool canvas, sails;
    } rigs[] = {{2, true, false}, {6, false, false}, {6, true, true}, {12, false, true}};
    for (size_t i = 0; i < sizeof rigs / sizeof *rigs; i++) {
        const float top = (float)(1.5 + rigs[i].mast);
        forget_mesh();
        cr_assert(model_add_hull(&mesh, (lofted_hull){10, 3, 1.5, .panels = 8}) &&
                  model_add_box(&mesh, (mesh_box){{-1, 1.5, -4}, {1, 3, -1}}) &&
                  model_add_box(&mesh, (mesh_box){{-0.1, 1.5, 0.9}, {0.1, top, 1.1}}));
        cr_assert(!rigs[i].canvas || model_add_sheet(&mesh, (const float[4][3]){{-2, 2.5F, 1.2F},
                                                                                {-2, top, 1.2F},
                                                                                {2, top, 1.2F},
                                                                                {2, 2.5F, 1.2F}}));
        find(10);
        cr_expect_eq(hull.rig != NULL, rigs[i].sails, "rig %zu", i);
    }
}

Test(model_hull, lies_as_it_is_told_to) {
    build_yacht();
    cr_assert(direction_parse(&axes.forward, "-Z"));
    find(10);
    cr_expect(axes.forward.reason == NULL && axes.up.reason != NULL);
    ASSERT_NEAR(mesh_bounds(&mesh).low[2], -7, 0.3);
}

Test(model_hull, is_not_found_where_nothing_encloses_space) {
    expect_within(refusal(), "has no hull: it has no faces");
    cr_assert(
        model_add_sheet(&mesh, (const float[4][3]){{0, 0, 0}, {0, 9, 0}, {0, 9, 4}, {0, 0, 5}}));
    expect_within(refusal(), "has no hull: it is flat");
    cr_assert(
        model_add_sheet(&mesh, (const float[4][3]){{0, 0, 0}, {0, 9, 0}, {3, 9, -4}, {3, 0, -4}}) &&
        model_add_box(&mesh, (mesh_box){{-0.02, 0, -0.02}, {0.02, 10, 0.02}}));
    expect_within(refusal(), "has no hull: it is all sheets and spars");
}
