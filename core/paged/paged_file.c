#include "core/paged/paged_file.h"

#include "core/base/numbers.h"
#include "core/os/path.h"
#include "core/os/watch.h"
#include "core/paged/paged_grid.h"

/* Picks that lie together. */
typedef struct {
    int first, end;
} Run;

/* Reads go through a band of rows a stretch at a time, so that the blocks of a tiled file, or the strips of another,
 * are done with before the next are decoded. */
enum { BAND_ROWS = 512, STRETCH_COLUMNS = 8192, MOST_PIXELS_AT_ONCE = 1 << 18 };

/* Past these gaps, another read costs less than the pixels between. */
enum { WIDEST_GAP_ACROSS = 512, WIDEST_GAP_DOWN = 2 };

const Resolution *paged_file_resolution(const PagedFile *file, double step) {
    const double rounding = 1.1; /* an overview's size is a whole number */
    const Resolution *best = file->resolutions;
    for (const Resolution *other = best + 1; other < file->resolutions + file->resolution_count; other++)
        if (max_double(other->step_x, other->step_y) <= step * rounding && other->step_x > best->step_x) best = other;
    return best;
}

static Run run_from(const int *picks, int first, int end, int widest_gap, int longest) {
    int next = first + 1;
    while (next < end && picks[next] >= picks[next - 1] && picks[next] - picks[next - 1] <= widest_gap &&
           picks[next] - picks[first] < longest)
        next++;
    return (Run){first, next};
}

static PixelRequest part_of(const PixelRequest *whole, Run across, Run down) {
    const Picks all = whole->picks;
    return (PixelRequest){
        whole->resolution,
        {all.columns + across.first, all.rows + down.first, across.end - across.first, down.end - down.first},
        (char *)whole->words + grid_index(across.first, down.first, whole->stride) * WORD_SIZE,
        .stride = whole->stride};
}

static bool gather_stretch(PagedFile *file, const PixelRequest *whole, Run across, Run band, Error *error) {
    const Picks all = whole->picks;
    const int tallest = MOST_PIXELS_AT_ONCE / (all.columns[across.end - 1] - all.columns[across.first] + 1);
    for (Run down = {.end = band.first}; down.end < band.end;) {
        down = run_from(all.rows, down.end, band.end, WIDEST_GAP_DOWN, tallest);
        const PixelRequest part = part_of(whole, across, down);
        if (!watch_go_on(error) || !file->kind->read(file, &part, error)) return false;
    }
    return true;
}

/* Picks that are evenly spaced, and the pixels that they are the middles of. */
typedef struct {
    Run run;
    int start, length;
} Spread;

/* It spans at most `longest` pixels, unless that would hold under `fewest` picks, which then skip most blocks. */
static Spread spread_from(const int *picks, int first, int count, int pixels, int longest, int fewest) {
    const int gap = first + 1 < count ? picks[first + 1] - picks[first] : 0, start = picks[first] - gap / 2;
    int end = first;
    if (gap > 0 && start >= 0) {
        const int most = min_int(max_int(longest / gap, fewest), (pixels - start) / gap);
        while (end < count && end - first < most && picks[end] == picks[first] + (end - first) * gap)
            end++;
    }
    if (end - first < 2) return (Spread){{first, first + 1}, picks[first], 1};
    return (Spread){{first, end}, start, (end - first) * gap};
}

/* Each read of a mosaic goes through its whole list of tiles, so a read for each row would take far longer. */
static bool gather_spreads(PagedFile *file, const PixelRequest *whole, Error *error) {
    enum { SPREAD_ROWS = 2048, FEWEST_ACROSS = 16, FEWEST_DOWN = 4 };
    const Picks all = whole->picks;
    const Resolution *resolution = whole->resolution;
    for (Spread down = {0}; down.run.end < all.row_count;) {
        down = spread_from(all.rows, down.run.end, all.row_count, resolution->rows, SPREAD_ROWS, FEWEST_DOWN);
        for (Spread across = {0}; across.run.end < all.column_count;) {
            across = spread_from(all.columns, across.run.end, all.column_count, resolution->columns, STRETCH_COLUMNS,
                                 FEWEST_ACROSS);
            PixelRequest part = part_of(whole, across.run, down.run);
            part.spread = (GridWindow){across.start, down.start, across.length, down.length};
            if (!watch_go_on(error) || !file->kind->read(file, &part, error)) return false;
        }
    }
    return true;
}

bool paged_file_gather(PagedFile *file, const Resolution *resolution, Picks picks, void *words, Error *error) {
    const PixelRequest whole = {resolution, picks, words, .stride = picks.column_count};
    if (file->reads_spreads) return gather_spreads(file, &whole, error);
    for (Run band = {0}; band.end < picks.row_count;) {
        band = run_from(picks.rows, band.end, picks.row_count, BAND_ROWS, BAND_ROWS);
        for (Run across = {0}; across.end < picks.column_count;) {
            across = run_from(picks.columns, across.end, picks.column_count, WIDEST_GAP_ACROSS, STRETCH_COLUMNS);
            if (!gather_stretch(file, &whole, across, band, error)) return false;
        }
    }
    return true;
}

void paged_file_advise_overviews(const char *path, const char *tile, Notes *notes) {
    if (tile)
        notes_add(notes, NOTE_WARNING,
                  "tiles of %s lack overviews, so a distant view has to read most of them; make them once for each, "
                  "as with: gdaladdo -ro -r average %s",
                  path, path_for_shell(tile).text);
    else
        notes_add(notes, NOTE_WARNING,
                  "%s lacks overviews, so a distant view has to read most of it; make them once with: gdaladdo -ro -r "
                  "average %s",
                  path, path_for_shell(path).text);
}
