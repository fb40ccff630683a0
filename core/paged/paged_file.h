/* A file that is too large to load, and stays open to be read in parts. Each of its pixels is a 32-bit word. */
#pragma once

#include "core/base/error.h"
#include "core/base/notes.h"
#include "core/paged/windows.h"

#include <stddef.h>

/* The file itself, or one of its overviews. */
typedef struct {
    int columns, rows;
    double step_x, step_y; /* the file's pixels to one of these */
    int overview;          /* GDAL's number for it, plus 1; else 0 */
    int shrink;            /* if it stands for the overviews of a mosaic's tiles, their step; else 1 */
} Resolution;

/* The pixels where some columns cross some rows. */
typedef struct {
    const int *columns, *rows;
    int column_count, row_count;
} Picks;

/* Of picks that never fall. */
static inline GridWindow picks_window(Picks picks) {
    return (GridWindow){picks.columns[0], picks.rows[0], picks.columns[picks.column_count - 1] - picks.columns[0] + 1,
                        picks.rows[picks.row_count - 1] - picks.rows[0] + 1};
}

/* One read: the picks never fall, and what must be decoded for them is small. */
typedef struct {
    const Resolution *resolution;
    Picks picks;
    void *words;
    int stride; /* words from a row to the next */
    /* If it is not empty, the picks are the middles of equal parts of this window, so only their counts are needed. */
    GridWindow spread;
} PixelRequest;

typedef struct PagedFile PagedFile;
typedef bool PagedWork(void *context, Error *error);

typedef struct {
    /* Runs `work` with the file to itself. That takes a while to set up, and only within it may the file be read. */
    bool (*visit)(PagedFile *file, PagedWork *work, void *context, Error *error);
    bool (*read)(PagedFile *file, const PixelRequest *request, Error *error);
    /* True only if the file says, without being read, that it holds nothing there. May be NULL. */
    bool (*is_empty)(PagedFile *file, GridWindow window);
    void (*close)(PagedFile *file);
} PagedFileKind;

enum { MAX_RESOLUTIONS = 32 };

/* The whole of a resolution with fewer pixels is decoded in a second or two. */
#define QUICK_PIXELS 1e8

/* The first member of each kind's own struct. */
struct PagedFile {
    const PagedFileKind *kind;
    Resolution resolutions[MAX_RESOLUTIONS]; /* the first is the file itself */
    int resolution_count;
    bool is_slow_from_afar; /* it would be quicker with more overviews */
    bool reads_spreads;     /* it is quick to, and has no overview that would stand in for the picks */
    Notes *notes;           /* for warnings, while the scene is loading; then NULL */
};

/* The coarsest whose step is at most about `step`; failing that, the file itself. */
const Resolution *paged_file_resolution(const PagedFile *file, double step);

/* Any picks, row by row, in reads that each decode a bounded part of the file. Call it within a visit. */
bool paged_file_gather(PagedFile *file, const Resolution *resolution, Picks picks, void *words, Error *error);

/* The shares of --memory that a paged file takes: for what its library has decoded, and for its pages. */
static inline size_t memory_for_blocks(size_t memory) {
    return memory / 4;
}

static inline size_t memory_for_pages(size_t memory) {
    return memory / 16;
}

/* Warns that a file lacks overviews, with the command that makes them. Of a mosaic, `tile` is an example; else NULL. */
void paged_file_advise_overviews(const char *path, const char *tile, Notes *notes);
