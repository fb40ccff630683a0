#include "raster/overlay/ground_line.h"

#include "core/os/memory.h"

static bool add_point(GroundLine *line, const Terrain *terrain, Vec3 at, double progress, bool joins_last,
                      Error *error) {
    const double ground = terrain_ground(terrain, at.x, at.z);
    const double height = at.y > ground || isnan(ground) ? at.y : ground;
    if (line->count == MAX_LINE_POINTS)
        return fail_input(error, "a track crosses more than the limit of 8 million cells");
    LinePoint *points = memory_grow(line->points, (size_t)line->count, sizeof *points, error);
    if (!points) return false;
    line->points = points;
    const bool follows_gap = line->count == 0 || isnan(points[line->count - 1].at.y);
    if (!(follows_gap && isnan(height)))
        points[line->count++] = (LinePoint){{at.x, height, at.z}, progress, joins_last && !follows_gap};
    return true;
}

bool ground_line_move_to(GroundLine *line, const Terrain *terrain, Vec3 place, double progress, Error *error) {
    line->end = place;
    line->end_progress = progress;
    return add_point(line, terrain, place, progress, false, error);
}

bool ground_line_draw_to(GroundLine *line, const Terrain *terrain, Vec3 place, double progress, Error *error) {
    const Vec3 from = line->end;
    const double cells = max_double(fabs(place.x - from.x) / terrain->cell_x, fabs(place.z - from.z) / terrain->cell_z);
    const int pieces = 1 + (int)min_double(2 * cells, 8.0 * (terrain->columns + terrain->rows));
    for (int i = 1; i <= pieces; i++) {
        const double t = (double)i / pieces;
        if (!add_point(line, terrain, vec3_advance(from, vec3_sub(place, from), t),
                       lerp(line->end_progress, progress, t), true, error))
            return false;
    }
    line->end = place;
    line->end_progress = progress;
    return true;
}
