/* What a class comes to, and which are refused. */
#include "sim/query/hulls.h"
#include "tests/sim/support/pond.h"

#include <string.h>

static void expect_point(const decimal point[3], double x, double y, double z) {
    ASSERT_BELOW(real3_distance((real3){(double)point[0] / 1e6, (double)point[1] / 1e6,
                                        (double)point[2] / 1e6},
                                (real3){x, y, z}),
                 0.002);
}

Test(compiled_class, parts_that_are_left_out_scale_with_the_length) {
    for (int scale = 1; scale <= 4; scale += 3) {
        pond *p = pond_open_class(JSON({"length": %d, "beam": 4, "draught": 1}), 5 * scale);
        const class_desc *class = pond_boat(p, "a").class;
        expect_point(class->propeller_position, 0, -0.5 * scale, -2 * scale);
        expect_point(class->rudder_position, 0, -0.5 * scale, -2.5 * scale);
        expect_point(class->keel_position, 0, -0.5 * scale, 0);
        expect_point(class->center_of_mass, 0, -0.5, 0);
        cr_assert(class->height == UNITS(2));
        pond_close(p);
    }
}

Test(compiled_class, a_full_grid_of_blocks_is_a_solid_box) {
    pond *p = pond_open_class(
        JSON({
        "draught": 1, "blocks": {"size": 2, "mass": 100, "layers": [["##", "##", "##", "##", "##"]]}
    }));
    const class_desc *class = pond_boat(p, "a").class;
    cr_assert(class->length == UNITS(10) && class->beam == UNITS(4) && class->height == UNITS(2));
    cr_assert(class->mass == UNITS(1000));
    expect_point(class->center_of_mass, 0, 0, 0);
    expect_point(class->gyration, sqrt(104.0 / 12), sqrt(116.0 / 12), sqrt(20.0 / 12));
    pond_close(p);
}

Test(compiled_class, a_heavy_block_on_the_port_bow_draws_the_centre_of_mass_and_dips_that_corner) {
    pond *p =
        pond_open_class(JSON({
        "draught": 0.5, "blocks": {"layers": [["5###", "####", "####", "####", "####", "####"]]}
    }));
    expect_point(pond_boat(p, "a").class->center_of_mass, 1.5 * 4 / 28, 0, 2.5 * 4 / 28);
    pond_play(p, 10);
    ASSERT_BELOW(pond_boat(p, "a").roll, -1);
    ASSERT_BELOW(pond_boat(p, "a").pitch, -1);
    pond_close(p);
}

Test(compiled_class, a_class_that_cannot_work_is_refused_by_name_and_setting) {
    static const char level[] = JSON({"water": [{}], "tick_rate": 20, "classes": {"tub": %s}});
    static const char *const cases[][2] = {
        {JSON({"mass": 0}), "classes.tub.mass: must be from 1"},
         {JSON({"draught": 0}), "classes.tub.draught: must be from"},
          {JSON({"height": 0.3}), "classes.tub.height: must be more than the draught"},
           {JSON({"draught": 0.05, "bounce_damping": 1}), "classes.tub.draught: is too shallow"},
            {JSON({"length": 250, "draught": 9, "gyration": [0.1, 0.1, 0.1]}),
                   "classes.tub.draught"},
             {JSON({"keel_position": [0, -40, 0]}), "classes.tub.keel_position: is too far out"},
              {JSON({"propeller_position": [0, 1, -2]}), "propeller_position: is out of the water"},
               /* 0.1 v + 0.01 v^2 = 3 at v = 13.03. */
               {JSON({"top_speed": 14}),
                     "classes.tub.top_speed: cannot be reached: this thrust meets the "
                     "drag at 13.02 m/s"},
                {JSON({"boost": {"speed": 30}}), "classes.tub.boost.speed: cannot be reached"},
                 {JSON({"seats": [{"role": "helm"}, {"role": "helm"}]}),
                        "seats[1].role: is a second helm"},
                  {JSON({"blocks": {"layers": [["#x"]]}}),
                         "blocks.layers[0][0]: has an unknown mark"},
                 };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *refusal = pond_refusal(level, cases[i][0]);
        cr_expect(strstr(refusal, cases[i][1]), "%s", refusal);
    }
}

/* A client compiles the class that the server has completed, and must get the same bits. */
Test(compiled_class, a_completed_class_compiles_to_the_same_hull_again) {
    static const char *const classes[] = {
        JSON({"buoyancy": "volume"}),
             JSON({"buoyancy": "volume", "mass": 1234}),
                  JSON({"blocks": {"size": 0.7, "layers": [[".2.", "###", "###", "##."], ["...", "#.#", "#.#", "###"]]}})};
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        pond *p = pond_open_class("%s", classes[i]);
        const compiled_class *first = world_boat_class(pond_world(p), 0);
        class_desc again = *first->desc;
        compiled_class second = {0};
        cr_assert(class_compile(&second, &again, 60, NULL));
        cr_expect(record_equal(class_desc_schema(), &again, first->desc));
        cr_expect_arr_eq(&second.constants, &first->constants, sizeof second.constants);
        cr_expect_arr_eq(&second.cells, &first->cells, sizeof second.cells);
        compiled_class_free(&second);
        pond_close(p);
    }
}
