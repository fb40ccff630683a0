#include "core/geo/unreadable_gdal.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/geo/stream_gdal.h"
#include "core/os/file.h"

#include <strings.h>

#define UNPACK ", which Overfly does not look into; unpack it first"
#define CONVERT ", which this GDAL has no driver for; convert it to GeoTIFF"
#define NOT_A_GRID ", not a grid; make a GeoTIFF of it first"
#define UTF16 "it is text in UTF-16; save it as UTF-8"
#define BROKEN_TIFF "it is a TIFF that is truncated or damaged"

static const char *cause_by_signature(const FileStart *start) {
    static const struct {
        const char *signature, *cause;
    } kinds[] = {
        {"7z\xbc\xaf", "it is a 7-Zip archive" UNPACK},
        {"Rar!", "it is a RAR archive" UNPACK},
        {"BZh", "it is compressed with bzip2" UNPACK},
        {"\xfd\x37zXZ", "it is compressed with xz" UNPACK},
        {"\x28\xb5\x2f\xfd", "it is compressed with Zstandard" UNPACK},
        {"\x1f\x9d", "it is compressed with compress" UNPACK},
        {"PK\x03\x04", "it is a ZIP archive; give it a name that ends in .zip"},
        {"\x1f\x8b", "it is compressed with gzip; give it a name that ends in .gz"},
        {"LASF", "it is a LAS or LAZ point cloud" NOT_A_GRID ", as PDAL can"},
        {"ply", "it is a PLY mesh or point cloud" NOT_A_GRID},
        {"glTF", "it is a glTF model" NOT_A_GRID},
        {"solid ", "it is an STL model" NOT_A_GRID},
        {"\x93NUMPY", "it is a NumPy array; write its bare samples with tofile(), and describe them in terrain.raw"},
        {"8BPS", "it is a Photoshop document; export it as PNG or TIFF"},
        {"\x76\x2f\x31\x01", "it is an OpenEXR image" CONVERT},
        {"msid", "it is a MrSID image" CONVERT},
        {"DDS ", "it is a DirectDraw texture" CONVERT},
        {"#?RADIANCE", "it is a Radiance image" CONVERT},
        {"\x89HDF", "it is an HDF5 or netCDF file in which GDAL finds no grid"},
        {"II*", BROKEN_TIFF},
        {"II+", BROKEN_TIFF},
        {"\xff\xfe", UTF16},
        {"\xfe\xff", UTF16},
        {"version https://git-lfs", LFS_HINT},
    };
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (text_starts_with(start->text, kinds[i].signature)) return kinds[i].cause;
    if (strcasestr(start->text, "<html") || strcasestr(start->text, "<!doctype html"))
        return "it is a web page, such as a failed download or a login leaves; download it again";
    if (strstr(start->text, "<GDAL_WMS") || strstr(start->text, "<GDAL_WMTS") || strstr(start->text, "<WCS_GDAL"))
        return "it describes a web service, and Overfly never uses the network; download the area first";
    return NULL;
}

bool is_sidecar(const char *path) {
    return path_has_any_extension(path,
                                  (const char *[]){".prj", ".tfw", ".pgw", ".jgw", ".wld", ".aux", ".aux.xml", ".ovr",
                                                   ".msk", ".rrd", ".hdr", ".stx", ".dbf", ".shx", ".cpg", NULL});
}

static const char *cause_by_name(const char *name) {
    if (is_sidecar(name)) return "it only describes another file; name the one beside it that holds the data";
    if (path_has_any_extension(name, (const char *[]){".bil", ".bip", ".bsq", ".flt", NULL}))
        return "the .hdr file that gives its size is not beside it; fetch that too, or describe it in terrain.raw";
    if (path_has_extension(name, ".ecw")) return "it is an ECW image" CONVERT;
    return NULL;
}

static const char *find_cause(const GdalFile *file) {
    if (file->dataset) return "GDAL failed, and gave no reason";
    const char *name = file->name.text;
    const FileStart start = gdal_file_start(file, name);
    if (start.size == 0) return "it is empty";
    const char *cause = cause_by_name(name);
    if (cause || (cause = cause_by_signature(&start))) return cause;
    if (file->kind == GDAL_OF_VECTOR)
        return *gdal_identify(file, name, GDAL_OF_RASTER) ? "it holds a grid or a picture, not lines or points"
                                                          : "it is in no format of lines or points that GDAL knows";
    if (*gdal_identify(file, name, GDAL_OF_VECTOR) && !*gdal_identify(file, name, GDAL_OF_RASTER))
        return "it holds lines, points or a table, not a grid; a track goes with --follow, and gdal_grid makes a "
               "grid of points or contours";
    if (file_start_is_text(&start)) return "it is text, but no ESRI grid, list of x, y and z, or table of heights";
    return "it is in no format that GDAL knows; if it holds bare heights with no header, describe them in terrain.raw, "
           "as with --set 'terrain.raw={}' for a square of 16-bit samples";
}

bool fail_unreadable(const GdalFile *file, Error *error) {
    return fail_input(error, "cannot read %s: %s", file->path, find_cause(file));
}
