/* `truewake class import`, with the formats that Assimp reads. */
#include "levels/import/model/glb.h"
#include "levels/import/model/model_file.h"
#include "tests/levels/fixture.h"
#include "tests/support/program.h"
#include "tools/testbed/boat_models.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LFS_POINTER                                           \
    "version https://git-lfs.github.com/spec/v1\noid sha256:" \
    "4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393\nsize 12345\n"

typedef void mesh_writer(const model_mesh *mesh, FILE *out);

TestSuite(models, .init = folder_enter, .fini = folder_leave);

/* A hull of 400 by 120 by 60, far from the origin, with a mast of 300 and its bow toward -X. */
static size_t write_boat(const char *path, const char *preface, mesh_writer *write) {
    model_mesh mesh = {0};
    cr_assert(model_add_hull(&mesh, (lofted_hull){400, 120, 60, .panels = 10}) &&
              model_add_box(&mesh, (mesh_box){{-3, 60, 37}, {3, 360, 43}}));
    mesh_move(&mesh, &(mesh_transform){{{0, 0, -1, 1000}, {0, 1, 0, 50}, {1, 0, 0, -700}}});
    FILE *out = fopen(path, "wb");
    (void)fputs(preface, out);
    write(&mesh, out);
    cr_assert_eq(fclose(out), 0);
    const size_t count = mesh.count;
    mesh_free(&mesh);
    return count;
}

/* The GLB is read back, and must hold the whole boat at 8 m, in the hull's frame. */
static void expect_boat(const char *path, const char *forward, const char *glb) {
    program run = PROGRAM_RUN("class", "import", path, "-o", "boat.json", "--length", "8",
                              "--force", "--json");
    cr_assert_eq(run.status, 0, "%s: %s", path, run.err);
    const cJSON *made = program_json(&run, 0);
    cr_expect_float_eq(json_number_at(made, "beam"), 2.4, 1e-3, "%s", path);
    cr_expect_str_eq(json_text_at(made, "forward"), forward, "%s", path);
    cr_expect_str_eq(json_text_at(made, "drive"), "propeller", "%s", path);
    cr_expect_str_eq(json_text_at(made, "model"), glb, "%s", path);
    model_mesh mesh;
    sim_problem problem = {0};
    cr_assert(model_read(&mesh, glb, &problem), "%s: %s", path, problem.message);
    const double draught = json_number_at(made, "draught");
    const mesh_box box = mesh_bounds(&mesh),
                   expected = {{-1.2, -draught, -4}, {1.2, 7.2 - draught, 4}};
    for (int axis = 0; axis < 3; axis++) {
        cr_expect_float_eq(box.low[axis], expected.low[axis], 0.01, "%s, axis %d", path, axis);
        cr_expect_float_eq(box.high[axis], expected.high[axis], 0.01, "%s, axis %d", path, axis);
    }
    for (size_t i = 0; i < 3 * mesh.count; i++) {
        const float *corner = mesh.triangles[i / 3].corners[i % 3];
        cr_assert(corner[1] < 3 || fabs(corner[2] - 0.8) < 0.1, "%s: the mast is not forward",
                  path);
    }
    mesh_free(&mesh);
    program_free(&run);
}

static void expect_no_import(const char *path, const char *expected) {
    program run = PROGRAM_RUN("class", "import", path, "-o", "out.json", "--length", "8");
    cr_expect_eq(run.status, 2, "%s", path);
    expect_within(run.err, expected);
    glob_t found;
    cr_expect_eq(glob("out*", 0, NULL, &found), GLOB_NOMATCH, "%s", path);
    globfree(&found);
    program_free(&run);
}

static void put_positions(const model_mesh *mesh, FILE *out) {
    for (size_t i = 0; i < mesh->count; i++) {
        (void)fwrite(mesh->triangles[i].corners, sizeof mesh->triangles[i].corners, 1, out);
    }
}

/* Its mesh hangs from two nodes, which between them turn it half round and move it. */
static void write_gltf(const char *buffer) {
    const size_t vertices = 3 * write_boat(buffer, "", put_positions);
    char text[1024];
    (void)snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': ["
        "{'children': [1], 'rotation': [0, 1, 0, 0], 'scale': [2, 2, 2]}, "
        "{'name': 'the hull', 'mesh': 0, 'translation': [5, 6, 7]}], "
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': %zu, 'type': 'VEC3'}], "
        "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], "
        "'buffers': [{'uri': '%s', 'byteLength': %zu}]}",
        vertices, 12 * vertices, buffer, 12 * vertices);
    fixture_write("a.gltf", text);
}

static void put_varint(size_t value, FILE *out) {
    for (; value >= 0x80; value >>= 7) {
        (void)putc((int)(value & 0x7f) | 0x80, out);
    }
    (void)putc((int)value, out);
}

/* Draco's plainest form: version 2.2, a sequential mesh with 16-bit indices, and one attribute of
 * three floats that are not quantized. */
static void put_draco(const model_mesh *mesh, FILE *out) {
    (void)fwrite("DRACO\2\2\1\0\0\0", 1, 11, out);
    put_varint(mesh->count, out);
    put_varint(3 * mesh->count, out);
    (void)putc(1, out);
    for (uint16_t index = 0; index < 3 * mesh->count; index++) {
        (void)fwrite(&index, sizeof index, 1, out);
    }
    (void)fwrite("\1\1\0\11\3\0\0\0", 1, 8, out);
    put_positions(mesh, out);
}

static bool file_holds(const char *path, const char *text) {
    size_t size = 0;
    char *bytes = folder_read(path, &size);
    bool found = false;
    for (size_t at = 0; at + strlen(text) <= size; at++) {
        found |= memcmp(bytes + at, text, strlen(text)) == 0;
    }
    free(bytes);
    return found;
}

Test(models, stl_and_obj_give_the_same_boat_with_a_byte_order_mark_or_none) {
    write_boat("a.STL", "", model_write_stl);
    write_boat("b.stl", "\xef\xbb\xbf", model_write_text_stl);
    write_boat("c.obj", "\xef\xbb\xbf", model_write_obj);
    expect_boat("a.STL", "-x", "boat.glb");
    expect_boat("b.stl", "-x", "boat.glb");
    expect_boat("c.obj", "-x", "boat.glb");
}

Test(models, gltf_is_placed_by_its_nodes_which_keep_their_names) {
    write_gltf("a.bin");
    expect_boat("a.gltf", "+x", "boat.glb");
    cr_expect(file_holds("boat.glb", "the hull"));
}

Test(models, gltf_may_be_compressed_with_draco) {
    const size_t vertices = 3 * write_boat("a.bin", "", put_draco);
    size_t size = 0;
    free(folder_read("a.bin", &size));
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], "
                   "'extensionsUsed': ['KHR_draco_mesh_compression'], "
                   "'extensionsRequired': ['KHR_draco_mesh_compression'], 'nodes': [{'mesh': 0}], "
                   "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1, "
                   "'extensions': {'KHR_draco_mesh_compression': "
                   "{'bufferView': 0, 'attributes': {'POSITION': 0}}}}]}], "
                   "'accessors': [{'componentType': 5126, 'count': %zu, 'type': 'VEC3'}, "
                   "{'componentType': 5123, 'count': %zu, 'type': 'SCALAR'}], "
                   "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], "
                   "'buffers': [{'uri': 'a.bin', 'byteLength': %zu}]}",
                   vertices, vertices, size, size);
    fixture_write("a.gltf", text);
    expect_boat("a.gltf", "-x", "boat.glb");
    cr_expect_not(file_holds("boat.glb", "draco"));
}

Test(models, a_glb_with_the_name_of_its_class_is_left_as_it_was) {
    write_boat("boat.glb", "", glb_write);
    expect_boat("boat.glb", "-x", "boat.model.glb");
    expect_boat("boat.glb", "-x", "boat.model.glb");
}

Test(models, a_glb_takes_in_the_pictures_that_a_model_names_and_no_other_file) {
    folder_write("art/paint.png", "The paint.");
    write_boat("art/a.obj", "mtllib a.mtl\nusemtl wood\n", model_write_obj);
    folder_write("art/key.txt", "A secret.");
    folder_write("art/a.mtl", "newmtl wood\nmap_Kd paint.png\nmap_Ke key.txt\n");
    expect_boat("art/a.obj", "-x", "boat.glb");
    cr_expect(file_holds("boat.glb", "The paint.") && !file_holds("boat.glb", "A secret."));
}

Test(models, a_glb_takes_in_no_picture_from_elsewhere_and_names_no_folder) {
    folder_write("paint.png", "A secret in the working folder.");
    folder_write("private/photo.png", "A secret photo.");
    folder_write("textures/bumps.png", "The bumps.");
    folder_write("art/paint.png", "The paint.");
    cr_assert_eq(symlink("../private/photo.png", "art/link.png"), 0);
    write_boat("art/a.obj", "mtllib a.mtl\nusemtl wood\n", model_write_obj);
    static const char *const outside[] = {"../private/photo.png", "link.png"};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) {
        char text[128];
        (void)snprintf(text, sizeof text,
                       "newmtl wood\nmap_Kd paint.png\nnorm ../textures/bumps.png\nmap_Ke %s\n",
                       outside[i]);
        folder_write("art/a.mtl", text);
        program run = PROGRAM_RUN("class", "import", "art/a.obj", "-o", "boat.json", "--length",
                                  "8", "--force");
        cr_expect(file_holds("boat.glb", "The paint.") && file_holds("boat.glb", "The bumps."));
        cr_expect(!file_holds("boat.glb", "A secret") && !file_holds("boat.glb", "private"));
        expect_within(run.out, "the GLB lacks the texture");
        program_free(&run);
    }
}

Test(models, a_rigged_model_sails_unless_it_is_told_not_to) {
    model_mesh mesh = {0};
    cr_assert(
        model_add_hull(&mesh, (lofted_hull){10, 3, 1.5, .panels = 8}) &&
        model_add_sheet(&mesh, (const float[4][3]){{0, 2, 1}, {0, 9, 1}, {0, 8, -2}, {0, 2, -4}}));
    FILE *out = fopen("a.obj", "wb");
    model_write_obj(&mesh, out);
    cr_assert_eq(fclose(out), 0);
    mesh_free(&mesh);
    program guessed = PROGRAM_RUN("class", "import", "a.obj", "-o", "a.json", "--length", "10");
    program told = PROGRAM_RUN("class", "import", "a.obj", "-o", "b.json", "--length", "10",
                               "--drive", "propeller");
    expect_within(guessed.out, "it sails, as the model has sails");
    cr_expect(file_holds("a.json", "\"drive\": \"sail\"") &&
              file_holds("b.json", "\"drive\": \"propeller\""));
    program_free(&guessed);
    program_free(&told);
}

Test(models, a_cut_file_is_refused_as_such) {
    static const struct {
        const char *path;
        mesh_writer *write;
    } files[] = {{"a.stl", model_write_stl}, {"b.stl", model_write_text_stl}, {"c.glb", glb_write}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_boat(files[i].path, "", files[i].write);
        cr_assert_eq(truncate(files[i].path, 5000), 0);
        expect_no_import(files[i].path, "is cut short");
    }
    folder_write("d.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 1 1 0\nv 1 1 1\nf 1 2 3\n");
    expect_no_import("d.obj", "is cut short");
    write_gltf("a.bin");
    cr_assert_eq(truncate("a.bin", 5000), 0);
    expect_no_import("a.gltf", "is cut short");
    cr_assert_eq(truncate("a.gltf", 200), 0);
    expect_no_import("a.gltf", "is cut short");
}

Test(models, a_buffer_that_is_missing_or_unfetched_is_named) {
    write_gltf("a.bin");
    folder_write("a.bin", LFS_POINTER);
    expect_no_import("a.gltf", "a.bin', but it is a Git LFS pointer");
    cr_assert_eq(unlink("a.bin"), 0);
    expect_no_import("a.gltf", "that is missing");
}

Test(models, a_model_with_no_hull_is_refused) {
    folder_write("flag.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    expect_no_import("flag.obj", "has no hull");
    folder_write("line.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nl 1 2 3\n");
    expect_no_import("line.obj", "has no hull");
    fixture_write(
        "bare.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'scene': 0, 'nodes': [{}]}");
    expect_no_import("bare.gltf", "has no hull");
    folder_write("wild.obj", "v 0 0 0\nv 1e30 0 0\nv 0 1 1\nf 1 2 3\n");
    expect_no_import("wild.obj", "is damaged");
}
