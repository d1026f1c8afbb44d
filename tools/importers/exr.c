/* One channel of an EXR image, as floats. */
#include "levels/grid/reshape.h"
#include "levels/import/external/terrain_results.h"
#include "tools/importers/readers.h"

#include <OpenEXR/openexr.h>
#include <stdlib.h>
#include <string.h>

typedef struct exr_image {
    exr_context_t context;
    exr_attr_box2i_t window;
    int channel;
    terrain_desc grid; /* Its heights hold floats. */
} exr_image;

static char first_error[160];

static void keep_first_error(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    if (!first_error[0]) {
        (void)snprintf(first_error, sizeof first_error, "%s", message);
    }
}

static bool fail(sim_problem *problem) {
    return problem_set(problem, "", "is not an EXR image, or is damaged or cut short: %s",
                       first_error);
}

/* Grey, or else red, which is where engines keep a lone channel; or else any but alpha. */
static int choose_channel(const exr_attr_chlist_t *channels) {
    int best = 0, best_rank = -1;
    for (int i = 0; i < channels->num_channels; i++) {
        const char *name = channels->entries[i].name.str;
        const int rank = !strcmp(name, "Y") ? 3 : !strcmp(name, "R") ? 2 : strcmp(name, "A") != 0;
        best = rank > best_rank ? i : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    return best;
}

/* Every channel is unpacked, each to a plane of its own: the library's fast paths assume it. */
static bool unpack(const exr_image *image, exr_decode_pipeline_t *decoder, size_t column,
                   size_t row) {
    const size_t width = (size_t)decoder->chunk.width, height = (size_t)decoder->chunk.height;
    if (column + width > image->grid.columns || row + height > image->grid.rows) {
        return false;
    }
    float *planes = calloc(width * height + 1, (size_t)decoder->channel_count * sizeof *planes);
    for (int i = 0; planes && i < decoder->channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder->channels[i];
        channel->decode_to_ptr = (uint8_t *)(planes + (size_t)i * width * height);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = (int32_t)(width * sizeof(float));
    }
    const bool ok =
        planes &&
        exr_decoding_choose_default_routines(image->context, 0, decoder) == EXR_ERR_SUCCESS &&
        exr_decoding_run(image->context, 0, decoder) == EXR_ERR_SUCCESS;
    for (size_t i = 0; ok && i < height; i++) {
        memcpy(image->grid.heights + (row + i) * image->grid.columns + column,
               planes + ((size_t)image->channel * height + i) * width, width * sizeof(float));
    }
    free(planes);
    return ok;
}

static bool read_chunks(const exr_image *image, bool tiled) {
    int32_t width = (int32_t)image->grid.columns, height = 0;
    bool ok =
        (tiled ? exr_get_tile_sizes(image->context, 0, 0, 0, &width, &height)
               : exr_get_scanlines_per_chunk(image->context, 0, &height)) == EXR_ERR_SUCCESS &&
        width > 0 && height > 0;
    for (int64_t row = 0; ok && row < image->grid.rows; row += height) {
        for (int64_t column = 0; ok && column < image->grid.columns; column += width) {
            exr_chunk_info_t chunk;
            exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
            ok = (tiled ? exr_read_tile_chunk_info(image->context, 0, (int)(column / width),
                                                   (int)(row / height), 0, 0, &chunk)
                        : exr_read_scanline_chunk_info(image->context, 0,
                                                       (int)(image->window.min.y + row), &chunk)) ==
                     EXR_ERR_SUCCESS &&
                 exr_decoding_initialize(image->context, 0, &chunk, &decoder) == EXR_ERR_SUCCESS &&
                 unpack(image, &decoder, (size_t)column, (size_t)row);
            exr_decoding_destroy(image->context, &decoder);
        }
    }
    return ok;
}

static bool read_image(exr_image *image, FILE *out, sim_problem *problem) {
    exr_storage_t storage;
    exr_compression_t compression;
    const exr_attr_chlist_t *channels = NULL;
    if (exr_get_storage(image->context, 0, &storage) != EXR_ERR_SUCCESS ||
        exr_get_compression(image->context, 0, &compression) != EXR_ERR_SUCCESS ||
        exr_get_data_window(image->context, 0, &image->window) != EXR_ERR_SUCCESS ||
        exr_get_channels(image->context, 0, &channels) != EXR_ERR_SUCCESS ||
        channels->num_channels < 1) {
        return fail(problem);
    }
    image->channel = choose_channel(channels);
    const exr_attr_chlist_entry_t *channel = &channels->entries[image->channel];
    if (storage > EXR_STORAGE_TILED || channel->x_sampling != 1 || channel->y_sampling != 1) {
        return problem_set(problem, "", "is a deep or subsampled EXR image; export a plain one");
    }
    /* OpenEXR 3.1's library for C lacks DWA, and gives wrong values for B44. */
    if (compression >= EXR_COMPRESSION_B44) {
        return problem_set(problem, "",
                           "has a compression that is not read, such as B44 or DWA; export it "
                           "with ZIP or PIZ");
    }
    const exr_attr_box2i_t box = image->window;
    if (!grid_allocate(&image->grid, (uint64_t)((int64_t)box.max.x - box.min.x + 1),
                       (uint64_t)((int64_t)box.max.y - box.min.y + 1), problem)) {
        return false;
    }
    exr_facts facts = {.columns = image->grid.columns, .rows = image->grid.rows};
    (void)snprintf(facts.channel, sizeof facts.channel, "%s", channel->name.str);
    return (read_chunks(image, storage == EXR_STORAGE_TILED) || fail(problem)) &&
           fwrite(image->grid.heights, facts.columns * sizeof(float), facts.rows, out) ==
               facts.rows &&
           fwrite(&facts, sizeof facts, 1, out) == 1;
}

bool exr_channel_read(char *const *arguments, FILE *out, sim_problem *problem) {
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = keep_first_error;
    exr_image image = {0};
    const bool ok = exr_start_read(&image.context, arguments[0], &settings) == EXR_ERR_SUCCESS
                        ? read_image(&image, out, problem)
                        : fail(problem);
    exr_finish(&image.context);
    free(image.grid.heights);
    return ok;
}
