/* A drape that is too large to load. Each page of each level is resampled from the file when it is first read. */
#pragma once

#include "core/paged/kept_failure.h"
#include "core/paged/paged_grid.h"
#include "core/scenery/resampling.h"

typedef struct PagedDrape {
    PagedFile *file; /* it gives RGBA, and only for spreads */
    DrapeLattice lattice;
    double pixels_per_entry; /* of the file, at level 0 */
    PagedGrid grid;          /* of sRGB and alpha, a byte each */
    KeptFailure failure;     /* for the renderer's reads */
} PagedDrape;

/* As fine as the file is. Takes over the file, on failure too; if that is NULL, it has failed. NULL on failure. */
PagedDrape *paged_drape_new(PagedFile *file, const DrapeLattice *lattice, size_t memory, Error *error);

/* It may be NULL. */
void paged_drape_free(PagedDrape *drape);

/* Of where the file lies and how it is read, but not of what it holds. */
uint64_t paged_drape_hash(const PagedDrape *drape);
