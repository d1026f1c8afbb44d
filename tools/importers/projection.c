#include "tools/importers/projection.h"

#include "levels/import/external/sidecar.h"
#include "tools/importers/gdal_setup.h"
#include "tools/importers/readers.h"

#include <gdal/cpl_string.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DEGREES_PER_RADIAN (180 / 3.14159265358979323846)
#define METRES_PER_SURVEY_FOOT (1200.0 / 3937)
#define PROBE_METRES 100.0
#define TRUE_TO_SCALE                                                          \
    0.01 /* A survey's projection is within this, and keeps its round numbers. \
          */
#define BLANKS " \t\r\n"

double projection_unit_named(const char *name) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {
        {"m", 1},
        {"metre", 1},
        {"metres", 1},
        {"meter", 1},
        {"meters", 1},
        {"ft", METRES_PER_FOOT},
        {"foot", METRES_PER_FOOT},
        {"feet", METRES_PER_FOOT},
        {"us survey foot", METRES_PER_SURVEY_FOOT},
        {"us survey feet", METRES_PER_SURVEY_FOOT},
        {"foot_us", METRES_PER_SURVEY_FOOT},
        {"ftus", METRES_PER_SURVEY_FOOT},
        {"us-ft", METRES_PER_SURVEY_FOOT},
        {"fathom", 6 * METRES_PER_FOOT},
        {"fathoms", 6 * METRES_PER_FOOT},
        {"km", 1000},
        {"dm", 0.1},
        {"cm", 0.01},
        {"centimetre", 0.01},
        {"mm", 0.001},
    };
    for (size_t i = 0; name && i < sizeof units / sizeof *units; i++) {
        if (strcasecmp(name, units[i].name) == 0) {
            return units[i].metres;
        }
    }
    return 0;
}

/* In one of a system's units of angle. It may be of another planet. */
static ground_metres measure_angle(OGRSpatialReferenceH system, double latitude) {
    const double degrees = OSRGetAngularUnits(system, NULL) * DEGREES_PER_RADIAN;
    const double size = degrees * OSRGetSemiMajor(system, NULL) / EQUATOR_RADIUS;
    const ground_metres earth = globe_degree_at(latitude * degrees);
    return (ground_metres){earth.east * size, earth.north * size};
}

/* Mercator's map is twice the size of the ground at 60 degrees. */
static ground_metres measure_map(OGRSpatialReferenceH system, const double place[2], double unit) {
    const double probe = PROBE_METRES / unit;
    double x[3] = {place[0], place[0] + probe, place[0]};
    double y[3] = {place[1], place[1], place[1] + probe};
    double metres[3] = {0, unit, unit};
    OGRSpatialReferenceH globe = OSRIsProjected(system) ? OSRCloneGeogCS(system) : NULL;
    if (globe) {
        OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
        OSRSetAxisMappingStrategy(globe, OAMS_TRADITIONAL_GIS_ORDER);
        OGRCoordinateTransformationH to_globe = OCTNewCoordinateTransformation(system, globe);
        const bool moved = to_globe && OCTTransform(to_globe, 3, x, y, NULL);
        for (int i = 1; moved && i < 3; i++) {
            const ground_metres angle = measure_angle(globe, y[0]);
            metres[i] =
                hypot(remainder(x[i] - x[0], 360) * angle.east, (y[i] - y[0]) * angle.north) /
                probe;
        }
        OCTDestroyCoordinateTransformation(to_globe);
        OSRRelease(globe);
    }
    const bool stretched =
        isfinite(metres[1] + metres[2]) && fmin(metres[1], metres[2]) > 0 &&
        fmax(fabs(metres[1] / unit - 1), fabs(metres[2] / unit - 1)) > TRUE_TO_SCALE;
    return stretched ? (ground_metres){metres[1], metres[2]} : (ground_metres){unit, unit};
}

projection_facts projection_measure(OGRSpatialReferenceH system, const double place[2]) {
    projection_facts facts = {0};
    if (!system) {
        return facts;
    }
    if (OSRIsVertical(system)) {
        OGRAxisOrientation way = OAO_Up;
        OSRGetAxis(system, "VERT_CS", 0, &way);
        facts.height_unit =
            OSRGetTargetLinearUnits(system, "VERT_CS", NULL) * (way == OAO_Down ? -1 : 1);
    }
    const char *name = OSRGetName(system);
    (void)snprintf(facts.name, sizeof facts.name, "%s", name ? name : "");
    OGRSpatialReferenceH flat = OSRClone(system);
    OSRStripVertical(flat);
    facts.geographic = OSRIsGeographic(flat);
    facts.map_unit = facts.geographic ? 1 : OSRGetLinearUnits(flat, NULL);
    facts.known =
        facts.map_unit > 0 && (facts.geographic || OSRIsProjected(flat) || OSRIsLocal(flat));
    if (facts.known) {
        facts.metres = facts.geographic ? measure_angle(flat, place[1])
                                        : measure_map(flat, place, facts.map_unit);
    }
    OSRRelease(flat);
    return facts;
}

/* ---- Readers ---- */

/* ArcInfo's form is a key and a value on each line. */
static OGRErr import_lines(OGRSpatialReferenceH system, const char *text, double *height_unit) {
    char **lines = CSLTokenizeString2(text, "\r\n", CSLT_STRIPLEADSPACES | CSLT_STRIPENDSPACES);
    for (char **line = lines; *line; line++) {
        if (strncasecmp(*line, "Zunits", strlen("Zunits")) == 0) {
            const char *value = *line + strlen("Zunits");
            *height_unit = projection_unit_named(value + strspn(value, BLANKS));
        }
    }
    const OGRErr error = OSRImportFromESRI(system, lines);
    CSLDestroy(lines);
    return error;
}

/* OSRSetFromUserInput would take the name of a file, or an address. */
static bool write_facts(char *text, const char *what, char *const *place_words, FILE *out,
                        sim_problem *problem) {
    gdal_setup();
    text += strspn(text, BLANKS);
    OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
    double height_unit = 0;
    const OGRErr error =
        strchr(text, '[') ? OSRImportFromWkt(system, &text)
        : strncasecmp(text, "EPSG:", strlen("EPSG:")) == 0
            ? OSRImportFromEPSG(system, (int)strtol(text + strlen("EPSG:"), NULL, 10))
            : import_lines(system, text, &height_unit);
    const double place[2] = {strtod(place_words[0], NULL), strtod(place_words[1], NULL)};
    projection_facts facts = projection_measure(error == OGRERR_NONE ? system : NULL, place);
    OSRRelease(system);
    if (!facts.known) {
        return problem_set(problem, "", "has a %s that is no coordinate system%s%.100s", what,
                           gdal_first_error()[0] ? ": " : "", gdal_first_error());
    }
    if (!(facts.metres.east > 0)) {
        return problem_set(problem, "", "has a %s in degrees, but lies at a latitude of %g", what,
                           place[1]);
    }
    facts.height_unit = height_unit != 0 ? height_unit : facts.height_unit;
    return fwrite(&facts, sizeof facts, 1, out) == 1;
}

bool prj_read(char *const *arguments, FILE *out, sim_problem *problem) {
    source_path path;
    char *text =
        source_resolve(&path, NULL, arguments[0], problem) ? sidecar_read(&path, problem) : NULL;
    const bool ok = text && write_facts(text, ".prj", arguments + 1, out, problem);
    free(text);
    return ok;
}

bool epsg_read(char *const *arguments, FILE *out, sim_problem *problem) {
    char text[NAME_CAPACITY];
    (void)snprintf(text, sizeof text, "EPSG:%ld", strtol(arguments[0], NULL, 10));
    return write_facts(text, "\"crs\"", arguments + 1, out, problem);
}
