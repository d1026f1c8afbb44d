#include "tools/importers/gdal_setup.h"

#include <gdal/cpl_conv.h>
#include <gdal/gdal.h>
#include <gdal/gdal_frmts.h>
#include <gdal/ogr_srs_api.h>
#include <stdio.h>

enum {
    CACHE_MIB = 512 /* A row of the widest raster's tiles. */
};

static char first_error[200];
static bool out_of_memory;

static void keep_first_error(CPLErr class, CPLErrorNum number, const char *message) {
    out_of_memory |= number == CPLE_OutOfMemory;
    if (class >= CE_Failure && !first_error[0]) {
        (void)snprintf(first_error, sizeof first_error, "%s", message);
    }
}

const char *gdal_first_error(void) {
    return first_error;
}

bool gdal_ran_out_of_memory(void) {
    return out_of_memory;
}

/* GDALAllRegister would also load plug-ins and read files of settings. */
void gdal_setup(void) {
    CPLSetErrorHandler(keep_first_error);
    CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
    OSRSetPROJEnableNetwork(0);
    GDALSetCacheMax64((GIntBig)CACHE_MIB << 20);
    GDALRegister_GTiff();
    GDALRegister_SRTMHGT();
    GDALRegister_BMP();
}
