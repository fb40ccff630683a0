#include "core/mosaic/vrt_gdal.h"

#include "core/base/numbers.h"
#include "core/geo/stream_gdal.h"
#include "core/mosaic/map_grid_gdal.h"

/* Of a pixel. GDAL's usual eighth differs from row to row, which would show as stripes in the slopes. */
#define MOST_WARP_ERROR 0.004

static void write_text(Vrt *vrt, const char *element, const char *text) {
    fprintf(vrt->text, "<%s>", element);
    for (; *text; text++)
        if (strchr("<>&\"\r\n\t", *text))
            fprintf(vrt->text, "&#%d;", *text);
        else
            fputc(*text, vrt->text);
    fprintf(vrt->text, "</%s>", element);
}

static void write_transform(Vrt *vrt, const char *element, const double t[6]) {
    fprintf(vrt->text, "<%s>%.17g,%.17g,%.17g,%.17g,%.17g,%.17g</%s>", element, t[0], t[1], t[2], t[3], t[4], t[5],
            element);
}

static void write_crs(Vrt *vrt, const Gdal *gdal, const char *element, const Crs *crs) {
    char *text = NULL;
    gdal->OSRExportToWktEx(crs_reference(crs), &text, (const char *[]){"FORMAT=WKT2_2018", NULL});
    write_text(vrt, element, text ? text : "");
    gdal->VSIFree(text);
}

static bool begin(Vrt *vrt, Mosaic *mosaic, const MapGrid *grid, const char *attributes, Error *error) {
    *vrt = (Vrt){.gdal = &mosaic->gdal, .name = mosaic_scratch_name(mosaic, ".vrt", error)};
    if (!vrt->name || !(vrt->text = stream_open_scratch(error))) return false;
    fprintf(vrt->text, "<VRTDataset rasterXSize=\"%d\" rasterYSize=\"%d\"%s>\n", grid->columns, grid->rows, attributes);
    write_transform(vrt, "GeoTransform", grid->transform);
    if (grid->crs) write_crs(vrt, &mosaic->gdal, "SRS", grid->crs);
    return true;
}

bool vrt_begin(Vrt *vrt, Mosaic *mosaic, const MapGrid *grid, Error *error) {
    return begin(vrt, mosaic, grid, "", error);
}

void vrt_add_overviews(Vrt *vrt, const MapGrid *grid) {
    enum { SMALLEST_SIDE = 256 };
    if (min_int(grid->columns, grid->rows) < 2 * SMALLEST_SIDE) return;
    fputs("<OverviewList resampling=\"nearest\">", vrt->text);
    for (int step = 2; min_int(grid->columns, grid->rows) / step >= SMALLEST_SIDE; step *= 2)
        fprintf(vrt->text, " %d", step);
    fputs("</OverviewList>", vrt->text);
}

void vrt_begin_band(Vrt *vrt, const Gdal *gdal, VrtBand band) {
    vrt->is_in_mask = band.is_mask;
    fprintf(vrt->text, "%s<VRTRasterBand dataType=\"%s\"%s>", band.is_mask ? "<MaskBand>" : "",
            gdal->GDALGetDataTypeName(band.type), band.sums ? " subClass=\"VRTDerivedRasterBand\"" : "");
    if (band.sums) write_text(vrt, "PixelFunctionType", "sum");
    if (band.color) write_text(vrt, "ColorInterp", gdal->GDALGetColorInterpretationName(band.color));
    if (band.background != 0)
        fprintf(vrt->text, "<NoDataValue>%.17g</NoDataValue><HideNoDataValue>1</HideNoDataValue>", band.background);
}

void vrt_add_source(Vrt *vrt, const VrtSource *source) {
    FILE *text = vrt->text;
    const bool is_simple = !source->skips_masked && !source->skips_nodata && !source->is_scaled && !source->component;
    const char *element = is_simple ? "SimpleSource" : "ComplexSource";
    const Pair size = source->size.x > 0 ? source->size : (Pair){source->columns, source->rows};
    fprintf(text, "<%s%s>", element, source->size.x > 0 ? " resampling=\"bilinear\"" : "");
    write_text(vrt, "SourceFilename", source->name);
    if (source->shuns_overviews) fputs("<OpenOptions><OOI key=\"OVERVIEW_LEVEL\">NONE</OOI></OpenOptions>", text);
    fprintf(text, "<SourceBand>%s%d</SourceBand>", source->is_mask ? "mask," : "", source->band);
    fprintf(text, "<SrcRect xOff=\"0\" yOff=\"0\" xSize=\"%d\" ySize=\"%d\"/>", source->columns, source->rows);
    fprintf(text, "<DstRect xOff=\"%.17g\" yOff=\"%.17g\" xSize=\"%.17g\" ySize=\"%.17g\"/>", source->corner.x,
            source->corner.y, size.x, size.y);
    if (source->skips_masked) write_text(vrt, "UseMaskBand", "true");
    if (source->skips_nodata) fprintf(text, "<NODATA>%.17g</NODATA>", source->nodata);
    if (source->component) fprintf(text, "<ColorTableComponent>%d</ColorTableComponent>", source->component);
    if (source->is_scaled)
        fprintf(text, "<ScaleRatio>%.17g</ScaleRatio><ScaleOffset>%.17g</ScaleOffset>", source->scale, source->offset);
    fprintf(text, "</%s>\n", element);
}

void vrt_end_band(Vrt *vrt) {
    fprintf(vrt->text, "</VRTRasterBand>%s\n", vrt->is_in_mask ? "</MaskBand>" : "");
}

const char *vrt_end(Vrt *vrt, Error *error) {
    fputs("</VRTDataset>\n", vrt->text);
    return gdal_store_scratch(vrt->gdal, vrt->text, vrt->name, error) ? vrt->name : NULL;
}

static void write_transformer(Vrt *vrt, const Gdal *gdal, MapGrid from, const MapGrid *to) {
    const double turn = map_grid_turn(&from);
    if (turn > 0 && turn == map_grid_turn(to))
        from.transform[0] +=
            turn * floor((map_grid_georeference(to).middle_x - map_grid_georeference(&from).middle_x) / turn + 0.5);
    fprintf(vrt->text,
            "<Transformer><ApproxTransformer><MaxError>%g</MaxError><BaseTransformer><GenImgProjTransformer>",
            MOST_WARP_ERROR);
    write_transform(vrt, "SrcGeoTransform", from.transform);
    write_transform(vrt, "DstGeoTransform", to->transform);
    if (from.crs && to->crs && from.crs != to->crs) {
        fputs("<ReprojectTransformer><ReprojectionTransformer>", vrt->text);
        write_crs(vrt, gdal, "SourceSRS", from.crs);
        write_crs(vrt, gdal, "TargetSRS", to->crs);
        if (turn > 0) /* its longitudes may run past 180 */
            fprintf(vrt->text, "<Options><Option key=\"CENTER_LONG\">%.17g</Option></Options>",
                    map_grid_georeference(&from).middle_x);
        fputs("</ReprojectionTransformer></ReprojectTransformer>", vrt->text);
    }
    fputs("</GenImgProjTransformer></BaseTransformer></ApproxTransformer></Transformer>\n", vrt->text);
}

/* The filter widens where the new cells are clearly larger. Left to itself, GDAL would judge that block by block. */
static double filter_scale(double from_cell, double to_cell) {
    return from_cell < 0.9 * to_cell ? from_cell / to_cell : 1;
}

const char *vrt_warp(Mosaic *mosaic, const char *source, int bands, const MapGrid *from, const MapGrid *to,
                     Error *error) {
    Vrt vrt;
    if (!begin(&vrt, mosaic, to, " subClass=\"VRTWarpedDataset\"", error)) return NULL;
    FILE *text = vrt.text;
    for (int band = 1; band <= bands; band++)
        fprintf(text, "<VRTRasterBand dataType=\"%s\" band=\"%d\" subClass=\"VRTWarpedRasterBand\">%s</VRTRasterBand>",
                band == 4 ? "Byte" : "Float32", band,
                bands == 1  ? "<NoDataValue>nan</NoDataValue>"
                : band == 4 ? "<ColorInterp>Alpha</ColorInterp>"
                            : "");
    const Pair from_cell = map_grid_cell(from), to_cell = map_grid_cell(to);
    fprintf(text,
            "<BlockXSize>256</BlockXSize><BlockYSize>256</BlockYSize><GDALWarpOptions>"
            "<ResampleAlg>Cubic</ResampleAlg><WorkingDataType>Float32</WorkingDataType>"
            "<Option name=\"XSCALE\">%.6g</Option><Option name=\"YSCALE\">%.6g</Option>",
            filter_scale(from_cell.x, to_cell.x), filter_scale(from_cell.y, to_cell.y));
    write_text(&vrt, "SourceDataset", source);
    write_transformer(&vrt, &mosaic->gdal, *from, to);
    if (bands == 1) /* with a DstNoDataReal, GDAL would leave its quick kernel even where nothing is missing */
        fputs("<Option name=\"INIT_DEST\">nan</Option><BandList><BandMapping src=\"1\" dst=\"1\">"
              "<SrcNoDataReal>nan</SrcNoDataReal></BandMapping></BandList>",
              text);
    else
        fputs("<Option name=\"INIT_DEST\">0</Option><SrcAlphaBand>4</SrcAlphaBand><DstAlphaBand>4</DstAlphaBand>"
              "<BandList><BandMapping src=\"1\" dst=\"1\"/><BandMapping src=\"2\" dst=\"2\"/>"
              "<BandMapping src=\"3\" dst=\"3\"/></BandList>",
              text);
    fputs("</GDALWarpOptions>", text);
    return vrt_end(&vrt, error);
}
