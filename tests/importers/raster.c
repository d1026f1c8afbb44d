/* GeoTIFF, .hgt and BMP. */
#include "tests/levels/imported.h"

#include <gdal/gdal.h>
#include <gdal/ogr_srs_api.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define UTM "EPSG:32630"
#define TEN_METRES \
    { 5e5, 10, 0, 5e6, 0, -10 }

enum {
    COLUMNS = 40,
    ROWS = 30
};

TestSuite(raster, .init = folder_enter, .fini = imported_leave);

typedef struct raster_file {
    GDALDataType type;
    const char *system, *unit, *option, *driver;
    double transform[6];
    int columns, rows, bands;
    double no_data, scale;
    bool undeclared; /* It does not say what its `no_data` is. */
} raster_file;

static double value_at(int column, int row) {
    return 10 + column % 100 + 3 * row;
}

/* With a `no_data`, the first sample is a hole. */
static void write_raster(const char *path, raster_file file) {
    GDALAllRegister();
    (void)remove(path);
    const int columns = file.columns ? file.columns : COLUMNS, rows = file.rows ? file.rows : ROWS;
    GDALDatasetH raster =
        GDALCreate(GDALGetDriverByName(file.driver ? file.driver : "GTiff"), path, columns, rows,
                   file.bands ? file.bands : 1, file.type ? file.type : GDT_Float32,
                   (char *[]){(char *)file.option, NULL});
    double *values = calloc((size_t)columns * (size_t)rows, sizeof *values);
    cr_assert(raster && values);
    for (int i = 0; i < columns * rows; i++) {
        values[i] = i == 0 && file.no_data != 0 ? file.no_data : value_at(i % columns, i / columns);
    }
    for (int i = 1; i <= GDALGetRasterCount(raster); i++) {
        GDALRasterBandH band = GDALGetRasterBand(raster, i);
        cr_assert(!GDALRasterIO(band, GF_Write, 0, 0, columns, rows, values, columns, rows,
                                GDT_Float64, 0, 0));
        cr_assert(file.no_data == 0 || file.undeclared ||
                  !GDALSetRasterNoDataValue(band, file.no_data));
        cr_assert(!file.unit || !GDALSetRasterUnitType(band, file.unit));
        cr_assert(file.scale == 0 ||
                  (!GDALSetRasterScale(band, file.scale) && !GDALSetRasterOffset(band, -50)));
    }
    cr_assert(file.transform[1] == 0 || !GDALSetGeoTransform(raster, file.transform));
    OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
    cr_assert(!file.system ||
              (!OSRSetFromUserInput(system, file.system) && !GDALSetSpatialRef(raster, system)));
    OSRRelease(system);
    GDALClose(raster);
    free(values);
}

Test(raster, a_survey_keeps_its_cells_and_heights_and_is_then_not_needed) {
    static const raster_file files[] = {
        {GDT_Float32, UTM, .option = "COMPRESS=DEFLATE", .transform = TEN_METRES},
        {GDT_Int16, UTM, .option = "TILED=YES", .transform = TEN_METRES},
        {GDT_UInt16, UTM, .option = "BIGTIFF=YES", .transform = TEN_METRES},
        {GDT_Float64, .option = "ENDIANNESS=BIG", .transform = TEN_METRES},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_raster("a.tif", files[i]);
        const terrain_desc *grid = IMPORT("a.tif");
        cr_expect(grid->cell == UNITS(10) && grid->columns == COLUMNS && grid->rows == ROWS);
        cr_expect_eq(imported_sample(39, 0), value_at(39, 0));
        cr_expect_eq(imported_sample(5, 29), value_at(5, 29));
    }
    cr_assert_eq(remove("a.tif"), 0);
    level_destroy(fixture_load("out.json"));
}

Test(raster, north_is_up_and_a_crop_follows_any_flip) {
    write_raster("a.tif", (raster_file){.system = UTM, .transform = {5e5, 10, 0, 5e6, 0, 10}});
    IMPORT("a.tif", "--crop", "3,2,10,8");
    cr_expect_eq(imported_sample(0, 0), value_at(3, ROWS - 3));
    cr_expect_eq(imported_sample(9, 7), value_at(12, ROWS - 10));
    IMPORT("a.tif", "--crop", "3,2,10,8", "--flip", "both");
    cr_expect_eq(imported_sample(0, 0), value_at(COLUMNS - 4, 2));
    EXPECT_NO_IMPORT("lie within the file", "a.tif", "--crop", "35,0,10,8");
    write_raster("a.tif", (raster_file){.system = UTM, .transform = {5e5, 8, 6, 5e6, 6, -8}});
    cr_expect_eq(IMPORT("a.tif")->cell, UNITS(10));
    expect_within(imported_said(), "bearing of 323");
}

Test(raster, coordinates_are_measured_on_the_ground) {
    static const struct {
        raster_file file;
        double east, north;
    } cases[] = {
        {{.system = "EPSG:4326", .transform = {5, 0.001, 0, 60.015, 0, -0.001}}, 55.8, 111.41},
        {{.transform = {5, 0.001, 0, 60.015, 0, -0.001}}, 55.8, 111.41},
        {{.system = "EPSG:3857", .transform = {0, 100, 0, 8401238, 0, -100}}, 50.13, 50.04},
        {{.system = "EPSG:2263", .transform = {1e6, 100, 0, 2e5, 0, -100}}, 30.48, 30.48},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_raster("a.tif", cases[i].file);
        IMPORT("a.tif");
        cr_expect_float_eq(imported_span(0) / (COLUMNS - 1) / cases[i].east, 1, 0.003, "%zu", i);
        cr_expect_float_eq(imported_span(1) / (ROWS - 1) / cases[i].north, 1, 0.003, "%zu", i);
    }
}

Test(raster, heights_are_in_the_unit_that_the_file_gives) {
    static const struct {
        raster_file file;
        double height;
    } cases[] = {
        {{.system = UTM, .unit = "ft", .transform = TEN_METRES}, 3.048},
        {{.system = UTM "+6360", .transform = TEN_METRES}, 3.048},
        {{.system = UTM "+5715", .transform = TEN_METRES}, -10},
        {{.system = "EPSG:2263", .transform = {1e6, 10, 0, 2e5, 0, -10}}, 3.048},
        {{.system = "EPSG:2263+5703", .transform = {1e6, 10, 0, 2e5, 0, -10}}, 10},
        {{GDT_UInt16, UTM, .transform = TEN_METRES, .scale = 0.5}, -45},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_raster("a.tif", cases[i].file);
        IMPORT("a.tif");
        cr_expect_float_eq(imported_sample(0, 0), cases[i].height, 0.002, "%s", imported_said());
    }
    write_raster("a.tif", cases[0].file);
    IMPORT("a.tif", "--height-scale", "0.3048");
    cr_expect_float_eq(imported_sample(0, 0), 3.048, 0.002, "feet are not converted twice");
    IMPORT("a.tif", "--height-scale", "-2");
    cr_expect_float_eq(imported_sample(0, 0), -6.096, 0.002);
}

Test(raster, a_hole_is_filled) {
    write_raster("a.tif", (raster_file){GDT_Int16, UTM, .transform = TEN_METRES, .no_data = -500});
    IMPORT("a.tif");
    cr_expect(imported_sample(0, 0) == value_at(1, 0) || imported_sample(0, 0) == value_at(0, 1));
    IMPORT("a.tif", "--no-data", "-8");
    cr_expect_eq(imported_sample(0, 0), -8);
}

Test(raster, an_image_with_no_place_is_scaled_as_a_png_is) {
    static const raster_file files[] = {{GDT_Byte, .driver = "BMP"},
                                        {GDT_Byte, .driver = "BMP", .bands = 3},
                                        {GDT_Byte, .bands = 3},
                                        {GDT_Byte, .bands = 1}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_raster("image", files[i]);
        IMPORT("image", "--min", "-100", "--max", "155");
        cr_expect_float_eq(imported_sample(7, 20), value_at(7, 20) - 100, 0.002);
    }
    IMPORT("image");
    expect_within(imported_said(), "2 m apart, from -20.00 to 40.00 m");
    EXPECT_NO_IMPORT("only for an image with 8 bits", "image", "--encoding", "terrarium");
}

Test(raster, colours_take_an_encoding) {
    write_raster("a.tif", (raster_file){GDT_Byte, UTM, .bands = 3, .transform = TEN_METRES});
    IMPORT("a.tif", "--encoding", "terrarium", "--crop", "28,28,3,2");
    cr_expect_float_eq(imported_sample(0, 0), 122 * 256 + 122 + 122 / 256.0 - 32768, 0.02);
}

Test(raster, a_world_file_and_a_prj_place_a_plain_image) {
    write_raster("a.tif", (raster_file){.type = GDT_Int16});
    folder_write("a.TFW", "\xEF\xBB\xBF"
                          "100\r\n0\r\n0\r\n-100\r\n1000000\r\n200000\r\n");
    folder_write("a.prj", "EPSG:2263\n");
    cr_expect_float_eq((double)IMPORT("a.tif")->cell / DECIMAL_ONE, 30.48, 0.001);
    folder_write("a.TFW", "100\n0\n");
    EXPECT_NO_IMPORT("not six numbers", "a.tif");
}

Test(raster, a_tile_of_srtm_is_placed_by_its_name_and_gets_advice_that_works) {
    static uint8_t bytes[1201][1201][2];
    bytes[0][0][0] = 0x80;
    bytes[0][1][1] = bytes[1][0][1] = bytes[1][1][1] = 200;
    folder_write_bytes("S61E005 (1).hgt", bytes, sizeof bytes);
    EXPECT_NO_IMPORT("is 55.0 km wide and 111.4 km from north to south", "S61E005 (1).hgt");
    expect_within(imported_said(), "--scale 0.53, or take a part such as --crop 0,0,1201,640");
    IMPORT("S61E005 (1).hgt", "--crop", "0,0,1201,640");
    cr_expect_eq(imported_sample(0, 0), 200, "a void is filled");
    expect_within(imported_said(), "--sea-depth");
    folder_write_bytes("tile.hgt", bytes, sizeof bytes);
    EXPECT_NO_IMPORT("needs its place in its name", "tile.hgt");
    folder_write_bytes("N01E001.hgt", bytes, sizeof bytes - 2);
    EXPECT_NO_IMPORT("cut short", "N01E001.hgt");
}

Test(raster, more_samples_than_a_level_has_are_averaged_or_cropped) {
    write_raster("a.tif", (raster_file){.system = UTM,
                                        .transform = {5e5, 1, 0, 5e6, 0, -1},
                                        .columns = 10000,
                                        .rows = 8});
    const terrain_desc *grid = IMPORT("a.tif");
    cr_expect(grid->columns == 5000 && grid->rows == 4 && grid->cell == UNITS(2));
    cr_expect_eq(imported_sample(1, 1), (value_at(2, 2) + value_at(3, 3)) / 2);
    cr_expect_eq(IMPORT("a.tif", "--crop", "9001,0,50,8")->cell, UNITS(1));
    cr_expect_eq(imported_sample(0, 0), value_at(9001, 0));
}

Test(raster, a_hole_is_neither_averaged_in_nor_scaled_even_if_it_is_not_declared) {
    const double mean = (value_at(1, 0) + value_at(0, 1) + value_at(1, 1)) / 3;
    for (int undeclared = 0; undeclared < 2; undeclared++) {
        write_raster("a.tif", (raster_file){.transform = {5e5, 1, 0, 5e6, 0, -1},
                                            .columns = 10000,
                                            .rows = 4,
                                            .no_data = undeclared ? -9999 : 7,
                                            .undeclared = undeclared});
        IMPORT("a.tif");
        cr_expect_float_eq(imported_sample(0, 0), mean, 0.01);
    }
    write_raster("a.tif", (raster_file){GDT_Int16, .transform = TEN_METRES, .no_data = -32768,
                                        .scale = 0.1, .undeclared = true});
    IMPORT("a.tif", "--no-data", "-7");
    cr_expect_float_eq(imported_sample(0, 0), -7, 0.01);
}

Test(raster, a_huge_one_is_refused_before_any_sample_is_read) {
    GDALAllRegister();
    GDALClose(GDALCreate(GDALGetDriverByName("GTiff"), "a.tif", 100000, 100000, 1, GDT_Float32,
                         (char *[]){"SPARSE_OK=YES", "TILED=YES", NULL}));
    EXPECT_NO_IMPORT("at most 32768 each way are read; take a part such as --crop", "a.tif");
}

Test(raster, one_whose_tiles_would_pass_the_cap_on_memory_is_refused) {
    GDALAllRegister();
    GDALClose(GDALCreate(GDALGetDriverByName("GTiff"), "a.tif", 23168, 23168, 1, GDT_Float32,
                         (char *[]){"SPARSE_OK=YES", "TILED=YES", "BLOCKXSIZE=23168",
                                    "BLOCKYSIZE=23168", "COMPRESS=DEFLATE", NULL}));
    EXPECT_NO_IMPORT("takes more than 2048 MiB of memory", "a.tif", "--crop", "0,0,9,9");
}

Test(raster, a_file_that_is_cut_or_names_another_is_refused) {
    static const char *const drivers[] = {"GTiff", "BMP"};
    for (size_t i = 0; i < 2; i++) {
        for (off_t size = 900; size > 1; size /= 9) {
            write_raster("cut", (raster_file){GDT_Byte, .driver = drivers[i], .bands = 3});
            cr_assert_eq(truncate("cut", size), 0);
            EXPECT_NO_IMPORT("cut short", "cut");
        }
    }
    write_raster("real.tif", (raster_file){.system = UTM, .transform = TEN_METRES});
    fixture_write("a.tif", "<VRTDataset rasterXSize='40' rasterYSize='30'><VRTRasterBand band='1' "
                           "dataType='Float32'><SimpleSource><SourceFilename>real.tif"
                           "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>");
    EXPECT_NO_IMPORT("is not a TIFF or a BMP image", "a.tif");
}
