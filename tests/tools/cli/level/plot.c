/* `level plot`, judged by the colours of its pixels. */
#include "tests/levels/fixture.h"
#include "tests/support/program.h"

#include <png.h>
#include <stdlib.h>

TestSuite(level_plot, .init = folder_enter, .fini = folder_leave);

/* 200 m square: water that shoals toward land in the east. */
#define HARBOUR                                                                            \
    "{'terrain': {'heights': [[-15, 5], [-15, 5]], 'cell': 200},"                          \
    "'water': [{}, {'kind': 'lava', 'shape': 'disc', 'center': [-60, 60], 'radius': 20}]," \
    "'solids': [{'center': [0, 0, -60], 'size': [60, 4, 8], 'heading': 45}],"              \
    "'boats': [{'class': 'ship', 'at': [-60, -50]}], 'spawns': [{'at': [0, 20]}],"         \
    "'triggers': [{'name': 'finish', 'center': [10, 70], 'size': [20, 20]}]}"

typedef struct picture {
    png_image image;
    png_color *pixels;
    double left, top, scale;
} picture;

static png_color colour_at(const picture *p, double x, double z) {
    return p->pixels[(size_t)(p->top + (z + 100) * p->scale) * p->image.width +
                     (size_t)(p->left + (x + 100) * p->scale)];
}

Test(level_plot, things_are_drawn_where_they_are) {
    fixture_write("level.json", HARBOUR);
    program run =
        PROGRAM_RUN("level", "plot", "level.json", "-o", "chart.png", "--pixels", "400", "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    const cJSON *line = program_json(&run, 0);
    picture p = {{.version = PNG_IMAGE_VERSION},
                 NULL,
                 json_number_at(line, "left"),
                 json_number_at(line, "top"),
                 json_number_at(line, "pixels_per_metre")};
    cr_assert(png_image_begin_read_from_file(&p.image, "chart.png"), "%s", p.image.message);
    p.image.format = PNG_FORMAT_RGB;
    p.pixels = malloc(PNG_IMAGE_SIZE(p.image));
    cr_assert(png_image_finish_read(&p.image, NULL, p.pixels, 0, NULL));

    const png_color deep = colour_at(&p, -95, 5), shallow = colour_at(&p, 45, 5);
    const png_color land = colour_at(&p, 75, 5), lava = colour_at(&p, -55, 65);
    const png_color boat = colour_at(&p, -60, -48), spawn = colour_at(&p, 0, 20);
    cr_expect(deep.blue > deep.red + 60 && shallow.red > deep.red + 60);
    cr_expect(land.green > land.blue + 20);
    cr_expect(lava.red > lava.blue + 100);
    cr_expect(boat.red > boat.green + 100);
    cr_expect(spawn.green > spawn.red + 60 && spawn.green > spawn.blue + 60);
    cr_expect_lt(colour_at(&p, 15, -45).blue, 130, "the solid runs to the south-east");
    cr_expect_gt(colour_at(&p, 15, -75).blue, 180);
    cr_expect_lt(colour_at(&p, 15, 75).green, colour_at(&p, 15, 95).green, "the trigger's tint");
    free(p.pixels);
    program_free(&run);
}

Test(level_plot, it_replaces_a_chart_but_no_other_file) {
    folder_write("heights.png", "precious");
    static const char *const outputs[] = {"chart.png", "chart.png", "heights.png"};
    for (int i = 0; i < 3; i++) {
        program run = PROGRAM_RUN("level", "plot", "-o", outputs[i], "--pixels", "200");
        cr_expect_eq(run.status, i < 2 ? 0 : 2, "%s", run.err);
        program_free(&run);
    }
    char *kept = folder_read("heights.png", NULL);
    cr_expect_str_eq(kept, "precious");
    free(kept);
}

Test(level_plot, a_trigger_needs_the_keys_of_its_shape) {
    expect_refusal("{'water': [], 'triggers': [{'shape': 'disc'}]}",
                   "triggers[0].radius: is required for the shape 'disc'");
}
