/* One handle serves every thread in turn, so that a block is decoded once. Each visit is a session of its own. */
#include "core/paged/paged_dataset_gdal.h"

#include "core/base/numbers.h"
#include "core/os/memory.h"
#include "core/os/system.h"
#include "core/os/thread.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    PagedFile paged;
    DatasetPaging paging;
    Gdal gdal;
    const char *path, *name; /* the user's, and GDAL's */
    Arena arena;

    Monitor monitor; /* held for a visit, and guards all below */
    GDALDatasetH dataset;
    int process;    /* that opened it */
    int64_t cached; /* the bytes that its reads have added to GDAL's cache */
    GdalFile *session;
    PagedWork *work;
    void *context;
} PagedDataset;

GDALRasterBandH band_at_resolution(const GdalFile *file, GDALRasterBandH band, const Resolution *resolution) {
    return band && resolution->overview ? file->gdal.GDALGetOverview(band, resolution->overview - 1) : band;
}

bool band_read(const GdalFile *file, GDALRasterBandH band, GridWindow window, GDALDataType type, void *values,
               int columns, int rows) {
    GDALRasterIOExtraArg nearest; /* spelled out, or the environment could choose */
    INIT_RASTERIO_EXTRA_ARG(nearest);
    return band && file->gdal.GDALRasterIOEx(band, GF_Read, window.column, window.row, window.columns, window.rows,
                                             values, columns, rows, type, 0, 0, &nearest) == CE_None;
}

static bool work_in_session(GdalFile *file, void *context, Error *error) {
    PagedDataset *self = context;
    /* After a fork, the parent's handle shares its place in the file with the parent, so it is left alone. */
    if (self->process != system_process_id()) {
        if (!gdal_open(file, self->name, error)) return false;
        self->dataset = file->dataset;
        self->process = system_process_id();
    }
    file->dataset = self->dataset;
    self->session = file;
    const bool ok = self->work(self->context, error);
    file->dataset = NULL;
    return ok;
}

static bool visit(PagedFile *paged, PagedWork *work, void *context, Error *error) {
    PagedDataset *self = (PagedDataset *)paged;
    monitor_enter(&self->monitor);
    self->work = work;
    self->context = context;
    const bool ok = gdal_with_session(self->path, GDAL_OF_RASTER, work_in_session, self, paged->notes, error);
    monitor_leave(&self->monitor);
    return ok;
}

/* The cache's size is the whole process's to set. So this does what GDAL would do with a smaller one, and drops the
 * blocks that have gone unused the longest. */
static void trim_cache(PagedDataset *self, int64_t used_before) {
    const Gdal *gdal = &self->gdal;
    const int64_t others = used_before > self->cached ? used_before - self->cached : 0;
    while (gdal->GDALGetCacheUsed64() - others > (int64_t)self->paging.memory && gdal->GDALFlushCacheBlock()) {
    }
    const int64_t used = gdal->GDALGetCacheUsed64();
    self->cached = used > others ? used - others : 0;
}

static bool read_pixels(PagedFile *paged, const PixelRequest *request, Error *error) {
    PagedDataset *self = (PagedDataset *)paged;
    const int64_t used_before = self->gdal.GDALGetCacheUsed64();
    self->session->failure.kind = ERROR_NONE;
    const bool ok = self->paging.read(self->session, self->paging.settings, request, error);
    trim_cache(self, used_before);
    return ok;
}

static bool is_empty(PagedFile *paged, GridWindow window) {
    const PagedDataset *self = (PagedDataset *)paged;
    GDALRasterBandH band = self->gdal.GDALGetRasterBand(self->dataset, self->paging.band);
    return self->gdal.GDALGetDataCoverageStatus(band, window.column, window.row, window.columns, window.rows,
                                                GDAL_DATA_COVERAGE_STATUS_DATA,
                                                NULL) == GDAL_DATA_COVERAGE_STATUS_EMPTY;
}

static void close_dataset(PagedFile *paged) {
    PagedDataset *self = (PagedDataset *)paged;
    const Gdal *gdal = &self->gdal;
    gdal->CPLPushErrorHandlerEx(gdal->CPLQuietErrorHandler, NULL);
    if (self->process == system_process_id()) gdal->GDALClose(self->dataset);
    gdal->CPLPopErrorHandler();
    monitor_destroy(&self->monitor);
    arena_free(&self->arena);
    free(self);
}

static const PagedFileKind DATASET = {visit, read_pixels, is_empty, close_dataset};

PagedFile *paged_dataset_new(GdalFile *file, const DatasetPaging *paging, Error *error) {
    PagedDataset *self = memory_new(1, sizeof *self, error);
    if (!self) return NULL;
    *self = (PagedDataset){.paged = {.kind = &DATASET, .notes = file->notes}, .paging = *paging, .gdal = file->gdal};
    monitor_init(&self->monitor);
    void *settings = arena_new(&self->arena, 1, paging->settings_size, error);
    if (!settings || !(self->path = arena_copy_text(&self->arena, file->path, error)) ||
        !(self->name = arena_copy_text(&self->arena, file->gdal.GDALGetDescription(file->dataset), error))) {
        close_dataset(&self->paged);
        return NULL;
    }
    self->paging.settings = memcpy(settings, paging->settings, paging->settings_size);
    dataset_find_resolutions(file, paging->band, &self->paged);
    self->dataset = gdal_detach(file);
    self->process = system_process_id();
    return &self->paged;
}
