#include "levels/import/model/vox.h"

#include "levels/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SIDE = 256,
    MAX_ITEMS = 16384,  /* Of models, of a scene's nodes, and of its layers. */
    MAX_VISITS = 65536, /* To nodes, which a scene may show many times over. */
    MAX_SHOWN_VOXELS = 1 << 26,
    MAX_DEPTH = 64,
    COLOURS = 256,
    VALUE_CAPACITY = 64,
};

/* Reads past its end give zeros, and mark it. */
typedef struct cursor {
    const uint8_t *at;
    size_t left;
    bool overrun;
} cursor;

typedef struct vox_node {
    char kind; /* Transform, Group or Shape; 0 if the file has no such node. */
    cursor contents;
} vox_node;

typedef struct vox_model {
    uint32_t size[3];
    cursor voxels; /* Each is x, y, z and a colour. */
} vox_model;

typedef struct vox_file {
    vox_model models[MAX_ITEMS];
    vox_node nodes[MAX_ITEMS];
    bool hidden_layers[MAX_ITEMS];
    uint32_t model_count, visits;
    size_t shown_voxels;
    uint8_t palette[COLOURS][4];
    uint8_t *grid; /* One model's colours. All 0 between models. */
    int side;      /* Of the grid, which is a cube. */
    model_mesh *mesh;
    sim_problem *problem;
} vox_file;

static bool damaged(const vox_file *file, const char *how) {
    return problem_set(file->problem, "", "is damaged: %s", how);
}

/* ---- Words and dictionaries ---- */

static cursor take(cursor *from, size_t size) {
    from->overrun |= size > from->left;
    const cursor part = {from->at, from->overrun ? 0 : size, from->overrun};
    from->at += part.left;
    from->left -= part.left;
    return part;
}

static uint32_t take_word(cursor *from) {
    const cursor word = take(from, 4);
    return word.overrun ? 0
                        : word.at[0] | (uint32_t)word.at[1] << 8 | (uint32_t)word.at[2] << 16 |
                              (uint32_t)word.at[3] << 24;
}

static bool holds(cursor text, const char *wanted) {
    return text.left == strlen(wanted) && memcmp(text.at, wanted, text.left) == 0;
}

/* What matters here of a node's or a frame's attributes. */
typedef struct attributes {
    bool hidden;
    double rotation, translation[3];
} attributes;

static void read_numbers(cursor text, double *numbers, int count) {
    char value[VALUE_CAPACITY] = "";
    memcpy(value, text.at, text.left < sizeof value ? text.left : sizeof value - 1);
    const char *at = value;
    for (int i = 0; i < count; i++) {
        at = number_read(at + strspn(at, " "), '.', &numbers[i]);
    }
}

static attributes take_attributes(cursor *from) {
    attributes found = {.rotation = 1 << 2}; /* X to X, and Y to Y. */
    for (uint32_t count = take_word(from); count > 0 && !from->overrun; count--) {
        const cursor key = take(from, take_word(from));
        const cursor value = take(from, take_word(from));
        found.hidden |= holds(key, "_hidden") && holds(value, "1");
        read_numbers(value, &found.rotation, holds(key, "_r"));
        read_numbers(value, found.translation, holds(key, "_t") ? 3 : 0);
    }
    return found;
}

/* ---- Chunks ---- */

/* For a file that has none: a cube of six shades each way, then ramps of red, green, blue and grey.
 */
static void set_default_palette(uint8_t palette[COLOURS][4]) {
    static const uint8_t ramp[] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    const int cube = 6 * 6 * 6 - 1, places[] = {36, 6, 1};
    for (int i = 0; i < COLOURS - 1; i++) {
        for (int channel = 0; channel < 3; channel++) {
            const int which = (i - cube) / (int)sizeof ramp;
            palette[i + 1][channel] = i < cube ? (uint8_t)(0xff - 0x33 * (i / places[channel] % 6))
                                      : which == channel || which == 3
                                          ? ramp[(i - cube) % (int)sizeof ramp]
                                          : 0;
        }
    }
}

static bool read_size(vox_file *file, cursor *contents) {
    if (file->model_count == MAX_ITEMS) {
        return problem_set(file->problem, "", "has more than %d models", MAX_ITEMS);
    }
    uint32_t *size = file->models[file->model_count++].size;
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = take_word(contents);
        if (size[axis] > MAX_SIDE) {
            return problem_set(file->problem, "", "has a model of more than %d voxels a side",
                               MAX_SIDE);
        }
    }
    return true;
}

static bool read_chunk(vox_file *file, cursor name, cursor *contents) {
    if (holds(name, "SIZE")) {
        return read_size(file, contents);
    }
    if (holds(name, "XYZI")) {
        if (file->model_count == 0) {
            return damaged(file, "it has voxels before their size");
        }
        file->models[file->model_count - 1].voxels =
            take(contents, (size_t)4 * take_word(contents));
    } else if (holds(name, "RGBA")) {
        const cursor colours = take(contents, sizeof file->palette - sizeof *file->palette);
        memcpy((uint8_t *)file->palette + sizeof *file->palette, colours.at, colours.left);
    } else if (holds(name, "nTRN") || holds(name, "nGRP") || holds(name, "nSHP") ||
               holds(name, "LAYR")) {
        const uint32_t id = take_word(contents);
        if (id >= MAX_ITEMS) {
            return problem_set(file->problem, "", "has more than %d nodes or layers", MAX_ITEMS);
        }
        if (name.at[0] == 'L') {
            file->hidden_layers[id] = take_attributes(contents).hidden;
        } else {
            file->nodes[id] = (vox_node){(char)name.at[1], *contents};
        }
    }
    return true;
}

static bool read_chunks(vox_file *file, cursor whole) {
    const bool marked = holds(take(&whole, 4), "VOX ");
    (void)take_word(&whole); /* Versions differ only in the chunks that they add. */
    const bool has_main = holds(take(&whole, 4), "MAIN");
    if (!marked || (!has_main && !whole.overrun)) {
        return problem_set(file->problem, "", "is not a MagicaVoxel file");
    }
    const uint32_t own_size = take_word(&whole), children_size = take_word(&whole);
    (void)take(&whole, own_size);
    cursor chunks = take(&whole, children_size);
    while (chunks.left > 0 && !chunks.overrun) {
        const cursor name = take(&chunks, 4);
        const uint32_t size = take_word(&chunks), inner_size = take_word(&chunks);
        cursor contents = take(&chunks, size);
        (void)take(&chunks, inner_size);
        if (!chunks.overrun && !read_chunk(file, name, &contents)) {
            return false;
        }
        chunks.overrun |= contents.overrun;
    }
    return !chunks.overrun || problem_set(file->problem, "", "is cut short");
}

/* ---- Faces ---- */

static uint8_t *cell_at(const vox_file *file, const int at[3]) {
    return &file->grid[(at[2] * file->side + at[1]) * file->side + at[0]];
}

static uint8_t colour_beside(const vox_file *file, const int at[3], int axis, int steps) {
    int there[3] = {at[0], at[1], at[2]};
    there[axis] += steps;
    return there[axis] >= 0 && there[axis] < file->side ? *cell_at(file, there) : 0;
}

/* The colour of the face that a voxel shows on one side, so many voxels along a row; or 0. */
static uint8_t face_along(const vox_file *file, const int at[3], int axis, int side, int steps) {
    int there[3] = {at[0], at[1], at[2]};
    const uint8_t colour = colour_beside(file, at, (axis + 1) % 3, steps);
    there[(axis + 1) % 3] += steps;
    return colour != 0 && colour_beside(file, there, axis, side) == 0 ? colour : 0;
}

/* A row of faces of one colour is one strip, which its first voxel adds. */
static bool add_strip(vox_file *file, const int at[3], int axis, int side) {
    const uint8_t colour = face_along(file, at, axis, side, 0);
    if (colour == 0 || face_along(file, at, axis, side, -1) == colour) {
        return true;
    }
    int length = 1;
    while (face_along(file, at, axis, side, length) == colour) {
        length++;
    }
    static const int halves[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
    for (int half = 0; half < 2; half++) {
        mesh_triangle triangle;
        memcpy(triangle.colour, file->palette[colour], sizeof triangle.colour);
        for (int i = 0; i < 3; i++) {
            float *corner = triangle.corners[side > 0 ? i : 2 - i];
            corner[axis] = (float)(at[axis] + (side > 0));
            corner[(axis + 1) % 3] = (float)(at[(axis + 1) % 3] + length * halves[half][i][0]);
            corner[(axis + 2) % 3] = (float)(at[(axis + 2) % 3] + halves[half][i][1]);
        }
        if (!mesh_add(file->mesh, &triangle, file->problem)) {
            return false;
        }
    }
    return true;
}

static bool add_faces(vox_file *file, const vox_model *model) {
    const uint8_t *first = model->voxels.at, *end = first + model->voxels.left;
    for (const uint8_t *voxel = first; voxel < end; voxel += 4) {
        *cell_at(file, (int[]){voxel[0], voxel[1], voxel[2]}) = voxel[3];
    }
    bool ok = true;
    for (const uint8_t *voxel = first; ok && voxel < end; voxel += 4) {
        for (int face = 0; ok && face < 6; face++) {
            ok = add_strip(file, (int[]){voxel[0], voxel[1], voxel[2]}, face / 2, face % 2 * 2 - 1);
        }
    }
    for (const uint8_t *voxel = first; voxel < end; voxel += 4) {
        *cell_at(file, (int[]){voxel[0], voxel[1], voxel[2]}) = 0;
    }
    return ok;
}

/* ---- The scene ---- */

typedef struct placement {
    mesh_transform transform;
    bool mirrored;
} placement;

static void turn_inside_out(model_mesh *mesh) {
    for (size_t i = 0; i < 3 * mesh->count; i++) {
        float(*corners)[3] = mesh->triangles[i / 3].corners;
        const float first = corners[0][i % 3];
        corners[0][i % 3] = corners[2][i % 3];
        corners[2][i % 3] = first;
    }
}

/* A model is placed by its middle, which is rounded down to a corner of a voxel. */
static bool show_model(vox_file *file, uint32_t index, const placement *place) {
    if (index >= file->model_count) {
        return damaged(file, "its scene shows a model that it lacks");
    }
    const vox_model *model = &file->models[index];
    file->shown_voxels += model->voxels.left / 4;
    if (file->shown_voxels > MAX_SHOWN_VOXELS) {
        return problem_set(file->problem, "", "shows more than %d voxels", MAX_SHOWN_VOXELS);
    }
    const size_t before = file->mesh->count;
    if (model->voxels.left == 0 || !add_faces(file, model)) {
        return model->voxels.left == 0;
    }
    mesh_transform centre = {0};
    for (int axis = 0; axis < 3; axis++) {
        centre.rows[axis][axis] = 1;
        centre.rows[axis][3] = -floor(model->size[axis] / 2.0);
    }
    const mesh_transform whole = mesh_transform_then(&centre, &place->transform);
    model_mesh added = {.count = file->mesh->count - before};
    added.triangles = added.count > 0 ? file->mesh->triangles + before : NULL;
    mesh_move(&added, &whole);
    if (place->mirrored) {
        turn_inside_out(&added);
    }
    return true;
}

/* A rotation is two bits for the column of each of the first two rows, then a sign for each row. */
static bool place_within(placement *place, const attributes *frame) {
    const int code = frame->rotation >= 0 && frame->rotation < 128 ? (int)frame->rotation : 0;
    const int columns[3] = {code & 3, code >> 2 & 3, 3 - (code & 3) - (code >> 2 & 3)};
    mesh_transform own = {0};
    for (int row = 0; row < 3; row++) {
        if (columns[row] < 0 || columns[row] > 2 || columns[0] == columns[1] ||
            !(fabs(frame->translation[row]) < 1e5)) {
            return false;
        }
        const bool negative = code >> (4 + row) & 1;
        own.rows[row][columns[row]] = negative ? -1 : 1;
        own.rows[row][3] = frame->translation[row];
        place->mirrored ^= negative;
    }
    place->mirrored ^= (columns[0] + 1) % 3 != columns[1];
    place->transform = mesh_transform_then(&own, &place->transform);
    return true;
}

/* Of an animation, it shows the first frame. */
static bool show_node(vox_file *file, uint32_t id, placement place, int depth) {
    if (id >= MAX_ITEMS || file->nodes[id].kind == 0 || depth > MAX_DEPTH ||
        ++file->visits > MAX_VISITS) {
        return damaged(file, "its scene lacks a node, or goes round in a circle");
    }
    cursor node = file->nodes[id].contents;
    if (take_attributes(&node).hidden) {
        return true;
    }
    const uint32_t first = take_word(&node);
    bool ok = true;
    if (file->nodes[id].kind == 'T') {
        (void)take_word(&node);
        const uint32_t layer = take_word(&node), frames = take_word(&node);
        const attributes frame = take_attributes(frames > 0 ? &node : &(cursor){.at = node.at});
        ok = (layer < MAX_ITEMS && file->hidden_layers[layer]) ||
             (place_within(&place, &frame)
                  ? show_node(file, first, place, depth + 1)
                  : damaged(file, "it turns or moves a part in no real way"));
    } else if (file->nodes[id].kind == 'G') {
        for (uint32_t i = 0; ok && i < first; i++) {
            ok = show_node(file, take_word(&node), place, depth + 1);
        }
    } else if (first > 0) {
        ok = show_model(file, take_word(&node), &place);
    }
    return ok && (!node.overrun || damaged(file, "a node of its scene is cut short"));
}

static bool show_scene(vox_file *file) {
    for (const vox_model *model = file->models; model < file->models + file->model_count; model++) {
        for (size_t i = 0; i < model->voxels.left; i++) {
            const int place = i % 4 < 3 ? model->voxels.at[i] : 0;
            file->side = place >= file->side ? place + 1 : file->side;
        }
    }
    const size_t side = (size_t)file->side;
    file->grid = calloc(side * side * side + 1, 1);
    if (!file->grid) {
        return problem_set(file->problem, "", "does not fit in memory");
    }
    const placement origin = {.transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
    return file->nodes[0].kind != 0 ? show_node(file, 0, origin, 0)
                                    : file->model_count == 0 || show_model(file, 0, &origin);
}

bool vox_read(model_mesh *mesh, const uint8_t *bytes, size_t size, sim_problem *problem) {
    vox_file *file = calloc(1, sizeof *file);
    if (!file) {
        return problem_set(problem, "", "does not fit in memory");
    }
    file->mesh = mesh;
    file->problem = problem;
    set_default_palette(file->palette);
    const bool ok = read_chunks(file, (cursor){.at = bytes, .left = size}) && show_scene(file);
    free(file->grid);
    free(file);
    return ok;
}
