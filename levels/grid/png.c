/* Heights from a PNG image. */
#include "levels/grid/formats.h"
#include "levels/grid/reshape.h"
#include "sim/number/fixed.h"

#include <inttypes.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    WHITE = 65535, /* libpng widens every depth to 16 bits, exactly. */
    GREY_TOLERANCE =
        3 *
        257, /* Dithering or earlier JPEG compression leaves the channels of grey this far apart. */
};

typedef struct decoder {
    png_structp png;
    png_infop info;
    byte_reader bytes;
    uint8_t *row;
    decimal black, white;
    bool keeps_colours;
    terrain_desc *grid;
    sim_problem *problem;
} decoder;

static void on_read(png_structp png, png_bytep out, size_t size) {
    const uint8_t *bytes = bytes_get(png_get_io_ptr(png), size);
    if (!bytes) {
        png_error(png, "it is cut short");
    }
    memcpy(out, bytes, size);
}

static void on_error(png_structp png, png_const_charp message) {
    problem_set(png_get_error_ptr(png), "", "is a damaged PNG image: %s", message);
    png_longjmp(png, 1);
}

/* Without this, libpng would print its warnings. They concern chunks that hold no heights. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* The high byte of each channel is the byte that the file has. */
static bool store_colour(const decoder *d, const uint8_t *pixel, uint32_t column, uint32_t row) {
    const bool clear = png_get_channels(d->png, d->info) == 4 && pixel[6] == 0;
    d->grid->heights[(size_t)row * d->grid->columns + column] =
        clear ? GRID_GAP : pixel[0] << 16 | pixel[2] << 8 | pixel[4];
    return true;
}

static bool store_pixel(const decoder *d, const uint8_t *pixel, bool rgb, uint32_t column,
                        uint32_t row) {
    const int64_t red = png_get_uint_16(pixel);
    const int64_t green = rgb ? png_get_uint_16(pixel + 2) : red;
    const int64_t blue = rgb ? png_get_uint_16(pixel + 4) : red;
    if (fixed_max(fixed_abs(red - green), fixed_abs(blue - green)) > GREY_TOLERANCE) {
        return problem_set(d->problem, "",
                           "is in colour at pixel (%" PRIu32 ", %" PRIu32
                           "); " HEIGHTMAP_COLOUR_ADVICE,
                           column, row);
    }
    const decimal rise =
        fixed_quotient((d->white - d->black) * (red + green + blue), 3 * (int64_t)WHITE);
    d->grid->heights[(size_t)row * d->grid->columns + column] =
        (int32_t)decimal_to_fixed(d->black + rise, 16);
    return true;
}

/* The pixels that one pass over the image holds. */
typedef struct lattice {
    uint32_t column, row, column_step, row_step;
} lattice;

static bool read_pass(const decoder *d, lattice pass) {
    const size_t pixel_size = 2 * (size_t)png_get_channels(d->png, d->info);
    const bool rgb = png_get_color_type(d->png, d->info) & PNG_COLOR_MASK_COLOR;
    const uint32_t columns = d->grid->columns;
    for (uint32_t row = pass.row; row < d->grid->rows && pass.column < columns;
         row += pass.row_step) {
        png_read_row(d->png, d->row, NULL);
        const uint8_t *pixel = d->row;
        for (uint32_t column = pass.column; column < columns; column += pass.column_step) {
            if (!(d->keeps_colours ? store_colour(d, pixel, column, row)
                                   : store_pixel(d, pixel, rgb, column, row))) {
                return false;
            }
            pixel += pixel_size;
        }
    }
    return true;
}

/* Placing an interlaced image's pixels here saves holding all of it a second time. */
static bool read_pixels(const decoder *d) {
    if (png_get_interlace_type(d->png, d->info) == PNG_INTERLACE_NONE) {
        return read_pass(d, (lattice){0, 0, 1, 1});
    }
    for (uint32_t i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        const lattice pass = {PNG_PASS_START_COL(i), PNG_PASS_START_ROW(i),
                              1U << PNG_PASS_COL_SHIFT(i), 1U << PNG_PASS_ROW_SHIFT(i)};
        if (!read_pass(d, pass)) {
            return false;
        }
    }
    return true;
}

static bool read_image(decoder *d) {
    png_set_read_fn(d->png, &d->bytes, on_read);
    png_set_keep_unknown_chunks(d->png, PNG_HANDLE_CHUNK_NEVER, NULL,
                                -1); /* Skips gamma, text... */
    png_read_info(d->png, d->info);
    if (d->keeps_colours && (!(png_get_color_type(d->png, d->info) & PNG_COLOR_MASK_COLOR) ||
                             png_get_bit_depth(d->png, d->info) > 8)) {
        return problem_set(d->problem, "encoding",
                           "is only for an image with 8 bits of each colour");
    }
    if (!grid_allocate(d->grid, png_get_image_width(d->png, d->info),
                       png_get_image_height(d->png, d->info), d->problem)) {
        return false;
    }
    png_set_expand_16(d->png);
    png_read_update_info(d->png, d->info);
    d->row = malloc(png_get_rowbytes(d->png, d->info));
    if (!d->row) {
        return problem_set(d->problem, "", "does not fit in memory");
    }
    return read_pixels(d);
}

/* libpng fails by jumping back here, so this function has no variables of its own. */
static bool try_read_image(decoder *d) {
    if (setjmp(png_jmpbuf(d->png))) {
        return false;
    }
    return read_image(d);
}

bool png_file_detect(const uint8_t *bytes, size_t size) {
    return size >= SIGNATURE_SIZE && png_sig_cmp(bytes, 0, SIGNATURE_SIZE) == 0;
}

static bool read_file(const heightmap_file *file, decoder d) {
    sim_problem *problem = d.problem;
    if (!png_file_detect(file->bytes, file->size)) {
        return problem_set(problem, "", "is not a PNG image");
    }
    d.bytes = (byte_reader){.data = file->bytes, .size = file->size};
    d.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, problem, on_error, on_warning);
    d.info = png_create_info_struct(d.png);
    const bool ok =
        d.info ? try_read_image(&d) : problem_set(problem, "", "does not fit in memory");
    png_destroy_read_struct(&d.png, &d.info, NULL);
    free(d.row);
    return ok;
}

bool png_file_read(const heightmap_file *file, const heightmap_desc *desc, terrain_desc *grid,
                   sim_problem *problem) {
    return read_file(
        file, (decoder){.black = desc->min, .white = desc->max, .grid = grid, .problem = problem});
}

bool png_file_read_colours(const heightmap_file *file, terrain_desc *grid, sim_problem *problem) {
    return read_file(file, (decoder){.keeps_colours = true, .grid = grid, .problem = problem});
}
