/* The facts and the samples of a GeoTIFF, an .hgt or a BMP. */
#include "levels/grid/heightmap.h"
#include "tools/importers/projection.h"
#include "tools/importers/raster_file.h"
#include "tools/importers/readers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEGREES_PER_RADIAN (180 / 3.14159265358979323846)

enum {
    STRIP_ROWS = 64
};

static GDALRasterBandH first_band(GDALDatasetH raster) {
    return GDALGetRasterBand(raster, 1);
}

static bool is_rgb(GDALDatasetH raster) {
    return GDALGetRasterCount(raster) >= 3 && GDALGetRasterDataType(first_band(raster)) == GDT_Byte;
}

static bool has_colours(GDALDatasetH raster) {
    return is_rgb(raster) || (GDALGetRasterDataType(first_band(raster)) == GDT_Byte &&
                              GDALGetRasterColorTable(first_band(raster)));
}

/* ---- Facts ---- */

/* `sample` is a column and a row after the flip, or negative for the middle. */
static void locate(raster_facts *facts, const double t[6], const double sample[2]) {
    const bool east_first = t[2] == 0 && t[1] < 0;
    const bool south_first = (t[1] * t[5] - t[2] * t[4] > 0) != east_first;
    facts->flip ^= (east_first ? FLIP_HORIZONTAL : 0) | (south_first ? FLIP_VERTICAL : 0);
    const double column = sample[0] < 0                   ? facts->columns / 2.0
                          : facts->flip & FLIP_HORIZONTAL ? facts->columns - sample[0]
                                                          : sample[0];
    const double row = sample[1] < 0                 ? facts->rows / 2.0
                       : facts->flip & FLIP_VERTICAL ? facts->rows - sample[1]
                                                     : sample[1];
    facts->place[0] = t[0] + column * t[1] + row * t[2];
    facts->place[1] = t[3] + column * t[4] + row * t[5];
    facts->step[0] = hypot(t[1], t[4]);
    facts->step[1] = hypot(t[2], t[5]);
    const double up = south_first ? 1 : -1;
    facts->up_bearing = atan2(up * t[2], up * t[5]) * DEGREES_PER_RADIAN;
}

static void judge_samples(GDALDatasetH raster, raster_facts *facts) {
    GDALRasterBandH band = first_band(raster);
    const GDALDataType type = GDALGetRasterDataType(band);
    const double unit = projection_unit_named(GDALGetRasterUnitType(band));
    const bool scaled = GDALGetRasterScale(band, NULL) != 1 || GDALGetRasterOffset(band, NULL) != 0;
    const bool is_bmp = strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(raster)), "BMP") == 0;
    if (unit != 0) {
        facts->projection.height_unit = copysign(unit, facts->projection.height_unit);
    }
    if (!GDALDataTypeIsSigned(type) && !scaled) {
        facts->white = ldexp(1, GDALGetDataTypeSizeBits(type)) - 1;
    }
    facts->form = has_colours(raster)                                 ? SAMPLES_COLOURS
                  : (facts->placed && !is_bmp) || unit != 0 || scaled ? SAMPLES_HEIGHTS
                  : facts->white > 0                                  ? SAMPLES_SHADES
                                                                      : SAMPLES_NUMBERS;
}

bool raster_facts_read(char *const *arguments, FILE *out, sim_problem *problem) {
    GDALDatasetH raster = raster_file_open(arguments[0], problem);
    if (!raster) {
        return false;
    }
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(first_band(raster)))) {
        return problem_set(problem, "", "holds complex numbers, which are not heights");
    }
    raster_facts facts = {.columns = (uint32_t)GDALGetRasterXSize(raster),
                          .rows = (uint32_t)GDALGetRasterYSize(raster),
                          .flip = (uint32_t)strtoul(arguments[1], NULL, 10)};
    double transform[6];
    facts.placed = GDALGetGeoTransform(raster, transform) == CE_None;
    if (facts.placed) {
        locate(&facts, transform,
               (const double[]){strtod(arguments[2], NULL), strtod(arguments[3], NULL)});
        facts.projection = projection_measure(GDALGetSpatialRef(raster), facts.place);
    }
    judge_samples(raster, &facts);
    return fwrite(&facts, sizeof facts, 1, out) == 1;
}

/* ---- Samples ---- */

typedef struct strip {
    GDALDatasetH raster;
    int column, row, columns, rows, stride; /* In the file's samples. */
    float *values, *spare;
} strip;

static size_t count_of(const strip *s) {
    return (size_t)(s->columns / s->stride) * (size_t)(s->rows / s->stride);
}

static bool read_band(const strip *s, GDALRasterBandH band, float *into) {
    return GDALRasterIO(band, GF_Read, s->column, s->row, s->columns, s->rows, into,
                        s->columns / s->stride, s->rows / s->stride, GDT_Float32, 0, 0) == CE_None;
}

/* Colours are never averaged, since their channels may be the digits of one number. */
static bool read_colours(const strip *s) {
    bool ok = read_band(s, first_band(s->raster), s->values);
    for (int band = 2; ok && band <= 3 && is_rgb(s->raster); band++) {
        ok = read_band(s, GDALGetRasterBand(s->raster, band), s->spare);
        for (size_t i = 0; ok && i < count_of(s); i++) {
            s->values[i] = s->values[i] * 256 + s->spare[i];
        }
    }
    GDALColorTableH palette =
        is_rgb(s->raster) ? NULL : GDALGetRasterColorTable(first_band(s->raster));
    for (size_t i = 0; ok && palette && i < count_of(s); i++) {
        const GDALColorEntry *colour = GDALGetColorEntry(palette, (int)s->values[i]);
        s->values[i] = colour ? (float)(colour->c1 * 65536 + colour->c2 * 256 + colour->c3) : NAN;
    }
    return ok;
}

static bool read_numbers(const strip *s) {
    GDALRasterBandH band = first_band(s->raster);
    const double scale = GDALGetRasterScale(band, NULL), offset = GDALGetRasterOffset(band, NULL);
    const bool ok = read_band(s, band, s->values),
               unmarked = GDALGetMaskFlags(band) & GMF_ALL_VALID;
    for (size_t i = 0; ok && i < count_of(s); i++) {
        /* A band that has its own mark for holes may use these numbers, before they are scaled. */
        s->values[i] =
            unmarked && sample_is_hole(s->values[i]) ? NAN : (float)(s->values[i] * scale + offset);
    }
    return ok;
}

/* The mask stands for a no-data value, an alpha band or a mask of the file's own. */
static bool mark_holes(const strip *s) {
    GDALRasterBandH band = first_band(s->raster);
    if (GDALGetMaskFlags(band) & GMF_ALL_VALID) {
        return true;
    }
    const bool ok = read_band(s, GDALGetMaskBand(band), s->spare);
    /* A no-data value is of one channel, and a colour is missing only if all of it is. */
    const bool by_value = is_rgb(s->raster) && GDALGetMaskFlags(band) == GMF_NODATA;
    const double missing = by_value ? GDALGetRasterNoDataValue(band, NULL) * 0x010101 : 0;
    for (size_t i = 0; ok && i < count_of(s); i++) {
        s->values[i] = (by_value ? s->values[i] == missing : s->spare[i] == 0) ? NAN : s->values[i];
    }
    return ok;
}

static float mean_of_square(const strip *fine, int first_column) {
    double sum = 0, count = 0;
    for (int row = 0; row < fine->rows; row++) {
        const float *values = fine->values + (size_t)row * (size_t)fine->columns + first_column;
        for (int i = 0; i < fine->rows; i++) {
            sum += sample_is_hole(values[i]) ? 0 : values[i];
            count += !sample_is_hole(values[i]);
        }
    }
    return count > 0 ? (float)(sum / count) : NAN;
}

/* GDAL's own averaging would take in the holes that a file does not declare, and dig pits. */
static bool read_averages(const strip *s) {
    strip fine = {s->raster, s->column, s->row, s->columns, .rows = s->stride, .stride = 1};
    fine.values = calloc(2 * count_of(&fine), sizeof *fine.values);
    fine.spare = fine.values ? fine.values + count_of(&fine) : NULL;
    bool ok = fine.values != NULL;
    for (float *mean = s->values; ok && fine.row < s->row + s->rows; fine.row += s->stride) {
        ok = read_numbers(&fine) && mark_holes(&fine);
        for (int column = 0; ok && column + s->stride <= s->columns; column += s->stride) {
            *mean++ = mean_of_square(&fine, column);
        }
    }
    free(fine.values);
    return ok;
}

static bool read_strip(const strip *s) {
    if (has_colours(s->raster)) {
        return read_colours(s) && mark_holes(s);
    }
    return s->stride > 1 ? read_averages(s) : read_numbers(s) && mark_holes(s);
}

bool raster_samples_read(char *const *arguments, FILE *out, sim_problem *problem) {
    int numbers[5];
    for (int i = 0; i < 5; i++) {
        numbers[i] = (int)strtol(arguments[i + 1], NULL, 10);
    }
    strip s = {raster_file_open(arguments[0], problem), numbers[0], numbers[1], numbers[2],
               .stride = numbers[4] > 1 ? numbers[4] : 1};
    if (!s.raster) {
        return false;
    }
    const size_t room = (size_t)(s.columns / s.stride + 1) * STRIP_ROWS;
    s.values = calloc(2 * room, sizeof *s.values);
    if (!s.values) {
        return problem_set(problem, "", "does not fit in memory");
    }
    s.spare = s.values + room;
    bool ok = true;
    for (const int end = numbers[1] + numbers[3]; ok && s.row < end; s.row += s.rows) {
        s.rows = (end - s.row) / s.stride < STRIP_ROWS ? end - s.row : STRIP_ROWS * s.stride;
        ok = (read_strip(&s) &&
              fwrite(s.values, sizeof *s.values, count_of(&s), out) == count_of(&s)) ||
             raster_file_fail(problem);
    }
    free(s.values);
    return ok;
}
