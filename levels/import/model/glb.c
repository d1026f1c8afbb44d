#include "levels/import/model/glb.h"

#include <math.h>
#include <string.h>

enum {
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    POSITION_BYTES = 12,
    COLOUR_BYTES = 8,
};

static void put_word(uint32_t word, FILE *out) {
    for (int shift = 0; shift < 32; shift += 8) {
        (void)putc((int)(word >> shift & 0xff), out);
    }
}

/* glTF's vertex colours are linear. */
static uint32_t linear_channel(uint8_t srgb) {
    const double share = srgb / 255.0;
    return (uint32_t)lround(UINT16_MAX *
                            (share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4)));
}

static void put_vertices(const model_mesh *mesh, FILE *out) {
    for (size_t i = 0; i < 9 * mesh->count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &mesh->triangles[i / 9].corners[i / 3 % 3][i % 3], sizeof bits);
        put_word(bits, out);
    }
    uint32_t linear[UINT8_MAX + 1];
    for (int i = 0; i <= UINT8_MAX; i++) {
        linear[i] = linear_channel((uint8_t)i);
    }
    for (size_t i = 0; i < 3 * mesh->count; i++) {
        const uint8_t *colour = mesh->triangles[i / 3].colour;
        put_word(linear[colour[0]] | linear[colour[1]] << 16, out);
        put_word(linear[colour[2]] | (uint32_t)UINT16_MAX << 16, out);
    }
}

void glb_write(const model_mesh *mesh, FILE *out) {
    const size_t vertices = 3 * mesh->count;
    const size_t positions = vertices * POSITION_BYTES, colours = vertices * COLOUR_BYTES;
    const mesh_box box = mesh_bounds(mesh);
    char json[1024];
    const int length = snprintf(
        json, sizeof json,
        "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Truewake\"},\"scene\":0,"
        "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0}}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"COLOR_0\":1},\"material\":"
        "0}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":%zu,\"type\":\"VEC3\","
        "\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]},"
        "{\"bufferView\":1,\"componentType\":5123,\"normalized\":true,\"count\":%zu,\"type\":"
        "\"VEC4\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu,\"target\":34962},"
        "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":34962}],"
        "\"buffers\":[{\"byteLength\":%zu}]}",
        vertices, box.low[0], box.low[1], box.low[2], box.high[0], box.high[1], box.high[2],
        vertices, positions, positions, colours, positions + colours);
    const int padded = (length + 3) / 4 * 4;
    (void)fputs("glTF", out);
    put_word(2, out);
    put_word(
        (uint32_t)(HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + (size_t)padded + positions + colours),
        out);
    put_word((uint32_t)padded, out);
    (void)fprintf(out, "JSON%-*s", padded, json);
    put_word((uint32_t)(positions + colours), out);
    (void)fwrite("BIN", 1, sizeof "BIN", out);
    put_vertices(mesh, out);
}
