#include "tools/chart/canvas.h"

#include "levels/file/source.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* A PNG text chunk with its checksum. It follows the header, and marks a file as one of ours. */
static const char mark[] = "\0\0\0\021tEXtSoftware\0Truewake\214\062\232\257";

enum {
    HEADER_SIZE = 33,
    MARK_SIZE = sizeof mark - 1,
};

cairo_t *sheet_open(int width, int height) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *pen = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(pen, options);
    cairo_font_options_destroy(options);
    cairo_set_source_rgb(pen, 1, 1, 1);
    cairo_paint(pen);
    return pen;
}

static bool may_replace(const char *path) {
    struct stat facts;
    return stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size == 0 ||
           source_has_mark(path, HEADER_SIZE, mark, MARK_SIZE);
}

typedef struct png_output {
    FILE *file;
    size_t written;
} png_output;

static cairo_status_t write_bytes(void *context, const unsigned char *data, unsigned size) {
    png_output *out = context;
    for (unsigned i = 0; i < size; i++) {
        if (out->written++ == HEADER_SIZE) {
            (void)fwrite(mark, 1, MARK_SIZE, out->file);
        }
        (void)putc(data[i], out->file);
    }
    return ferror(out->file) ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

static bool save(cairo_surface_t *surface, const char *path, sim_problem *problem) {
    if (!may_replace(path)) {
        return problem_set(problem, "",
                           "%s exists and is not a plot; remove it, or choose another name", path);
    }
    png_output out = {.file = fopen(path, "wb")};
    bool saved = out.file && cairo_surface_write_to_png_stream(surface, write_bytes, &out) ==
                                 CAIRO_STATUS_SUCCESS;
    saved &= out.file && fclose(out.file) == 0;
    return saved || problem_set(problem, "", "cannot write %s: %s", path, strerror(errno));
}

bool sheet_finish(cairo_t *pen, const char *path, sim_problem *problem) {
    const cairo_status_t status = cairo_status(pen);
    const bool done =
        status == CAIRO_STATUS_SUCCESS
            ? save(cairo_get_target(pen), path, problem)
            : problem_set(problem, "", "cannot draw the plot: %s", cairo_status_to_string(status));
    cairo_destroy(pen);
    return done;
}
