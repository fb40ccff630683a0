/* What a reader makes of a file, before the script's keys turn its samples into heights. */
#pragma once

#include "core/base/notes.h"
#include "core/geo/georeference.h"
#include "core/heightmap/terrain_spec.h"
#include "core/os/memory.h"

/* Heights in the caller's memory, which is never written. */
typedef struct {
    const float *samples; /* real heights, row 0 north; NaN is a void */
    int columns, rows;
    size_t row_stride; /* floats from one row to the next; at least `columns` */
} HeightArray;

typedef struct {
    float least, most; /* the wrong way round if it holds nothing */
} SampleRange;

/* A finer file's samples, on the map's lattice halved so many times. */
typedef struct {
    int halvings;
    int column, row; /* the map's sample at its north-west corner */
    int columns, rows;
    float *samples; /* they mean what the map's do; NaN where there is none */
    const char *name;
} InsetSamples;

typedef struct {
    const char *name; /* for messages */
    Path title;       /* which may point here */
    int columns, rows;
    float *samples;             /* row by row; NaN where there is none */
    bool is_borrowed;           /* the samples are a HeightArray's: call heightmap_own_samples before changing one */
    struct PagedSamples *pages; /* in place of the samples, for a file that is not loaded */
    SampleRange range;
    size_t voids;

    /* What a sample means must not depend on the crop. These are of the whole file, the range only where it
     * settles whether floats are real heights. */
    int rows_in_file;
    SampleRange range_in_file;

    /* A plain image's samples span height_range, from 0 to `white`. For real heights `white` is 0, and
     * height = sample * scale + offset, in units of `vertical_unit` metres (0 if the file does not say). */
    double white;
    double scale, offset, vertical_unit;
    Georeference geo;
    bool is_on_own_map;     /* it was warped, for true distances */
    bool geo_has_cell_size; /* the georeference was made from terrain.cell_size */

    struct Mosaic *mosaic; /* what it was joined from; or NULL */
    const char *slow_tile; /* one of those files that lacks overviews, if they are read in pages; or NULL */
    InsetSamples *insets;  /* from coarse to fine */
    int inset_count;
} Heightmap;

/* The samples of `array`, or if that is NULL of the spec's generator or file: cropped, with north up, and with their
 * voids found. Errors start with the key that they are about. The caller owns the CRS, the pages, the mosaic, the
 * insets and any samples that are not borrowed, on failure too. */
bool heightmap_read(const TerrainSpec *spec, const HeightArray *array, int threads, Heightmap *map, Notes *notes,
                    Error *error);

/* Releases the insets, and any samples that they still have. */
void heightmap_free_insets(Heightmap *map);

/* Copies the samples if they are borrowed. */
bool heightmap_own_samples(Heightmap *map, Error *error);

/* Whether a file is named like one that holds terrain. */
bool heightmap_has_known_extension(const char *path);

/* Whether a file is no image, nor anything else that Overfly writes or runs, so that it can only be terrain. */
bool heightmap_is_no_image(const char *path);

/* What a script that is made up for this file should add to its terrain, as an override such as
 * "terrain.world_file=use"; NULL if nothing. The text is static. */
const char *heightmap_starter_override(const char *path);
