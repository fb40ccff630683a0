#include "core/flight/shutter.h"

#include "core/terrain/sightline.h"

#define LEAST_BLUR 0.1   /* pixels */
#define POSE_SPACING 1.5 /* pixels: any wider, and each pose would show as a ghost */

/* How far the picture moves between two poses, in pixels, at the worst of nine places in it. */
static double blur_length(const Terrain *terrain, const Lens *lens, const Pose *from, const Pose *to) {
    const Optics before = optics_of(lens, from, terrain->bend), after = optics_of(lens, to, terrain->bend);
    const double far_off = 100 * (terrain_width(terrain) + terrain_length(terrain));
    const double outermost = is_panoramic(lens->projection) ? 0.25 : 0.5; /* clear of the poles and the seam */
    double longest = 0;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++) {
            const Pair pixel = {lens->width * (0.5 + outermost * across), lens->height * (0.5 + outermost * down)};
            Sightline line;
            if (!optics_sightline(&before, pixel, &line)) continue;
            const double depth = min_double(sightline_reach(terrain, &before, &line, lens->near), far_off);
            const Vec3 seen = optics_project(&after, optics_place(&before, &line, depth));
            if (isnan(seen.x)) return INFINITY;
            longest = max_double(pair_length((Pair){seen.x - pixel.x, seen.y - pixel.y}), longest);
        }
    return longest;
}

int shutter_poses(const Flight *flight, const Lens *lens, int frame, double shutter, Pose poses[MOST_SHUTTER_POSES]) {
    if (shutter == 0) return 0;
    const Pose opens = flight_pose_near(flight, frame, -shutter / 2),
               closes = flight_pose_near(flight, frame, shutter / 2);
    const double length = blur_length(flight->terrain, lens, &opens, &closes);
    if (length < LEAST_BLUR) return 0;
    const int count = (int)clamp_double(ceil(length / POSE_SPACING), 2, MOST_SHUTTER_POSES);
    for (int i = 0; i < count; i++)
        poses[i] = flight_pose_near(flight, frame, shutter * ((i + 0.5) / count - 0.5));
    return count;
}
