#include "cli/checks/height_bands.h"

#include "core/base/hash.h"
#include "core/base/text.h"

static int band_width(int samples) {
    return divide_up(samples, MOST_BANDS);
}

HeightBands height_bands_of(const Terrain *terrain) {
    HeightBands bands = {""};
    if (!terrain->heights) return bands;
    const int across = band_width(terrain->columns), down = band_width(terrain->rows);
    uint64_t hashes[2][MOST_BANDS] = {{0}};
    for (int row = 0; row < terrain->rows; row++)
        for (int column = 0; column < terrain->columns; column += across) {
            const uint64_t piece = hash_add_bytes(0, terrain->heights + grid_index(column, row, terrain->columns),
                                                  (size_t)min_int(across, terrain->columns - column) * sizeof(float));
            hashes[0][column / across] = hash_add(hashes[0][column / across], piece);
            hashes[1][row / down] = hash_add(hashes[1][row / down], piece);
        }
    text_append(bands.text, sizeof bands.text, "%dx%d ", terrain->columns, terrain->rows);
    const int counts[2] = {divide_up(terrain->columns, across), divide_up(terrain->rows, down)};
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i < counts[axis]; i++)
            text_append(bands.text, sizeof bands.text, "%0*x", BAND_DIGITS,
                        (unsigned)(hashes[axis][i] >> (64 - 4 * BAND_DIGITS)));
    return bands;
}

/* Of the samples along one axis, whose hashes start at `*place` in both texts. That is moved past them. */
static bool find_span(const char *before, const char *now, size_t *place, int samples, double *first, double *last) {
    const int width = band_width(samples);
    bool differs = false;
    for (int start = 0; start < samples; start += width, *place += BAND_DIGITS) {
        if (memcmp(before + *place, now + *place, BAND_DIGITS) == 0) continue;
        if (!differs) *first = start;
        *last = min_int(start + width, samples) - 1;
        differs = true;
    }
    return differs;
}

bool height_bands_compare(const HeightBands *before, const HeightBands *now, const Terrain *terrain,
                          GroundRegion *box) {
    size_t place = strcspn(now->text, " ") + 1;
    return *now->text && strlen(before->text) == strlen(now->text) && memcmp(before->text, now->text, place) == 0 &&
           find_span(before->text, now->text, &place, terrain->columns, &box->first.x, &box->last.x) &&
           find_span(before->text, now->text, &place, terrain->rows, &box->first.y, &box->last.y);
}
