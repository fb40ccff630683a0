#include "cli/output/frame_place.h"

/* So that what is meant to be a whole number of cells, or a half, is exactly that. */
static double steadied(double cells, int bits) {
    return ldexp(floor(ldexp(cells, bits) + 0.5), -bits);
}

static Pair in_cells(const Terrain *terrain, Vec3 step, int bits) {
    return (Pair){steadied(step.x / terrain->cell_x, bits), steadied(-step.z / terrain->cell_z, bits)};
}

static Pair step_on_map(const Terrain *terrain, Vec3 step) {
    enum { BITS = 44 };
    const Georeference *geo = &terrain->geo;
    return georeference_to_map(&(Georeference){.per_column = geo->per_column, .per_row = geo->per_row},
                               in_cells(terrain, step, BITS));
}

bool frame_map_transform(const Scene *scene, int frame, double transform[6]) {
    enum { BITS = 24 };
    const Terrain *terrain = &scene->terrain;
    const Optics optics = flight_optics(&scene->flight, frame);
    Sightline corner;
    if (optics.projection != ORTHOGRAPHIC || optics.axes.look.y != -1 || !terrain->geo.known ||
        !optics_sightline(&optics, (Pair){-0.5, -0.5}, &corner))
        return false;
    const Vec3 from_first_sample = vec3_sub(optics_place(&optics, &corner, 0), (Vec3){.z = terrain_length(terrain)});
    const Pair origin = georeference_to_map(&terrain->geo, in_cells(terrain, from_first_sample, BITS));
    const Pair across = step_on_map(terrain, vec3_scale(optics.axes.right, 1 / optics.focal.x));
    const Pair down = step_on_map(terrain, vec3_scale(optics.axes.up, -1 / optics.focal.y));
    transform[0] = origin.x, transform[1] = across.x, transform[2] = down.x;
    transform[3] = origin.y, transform[4] = across.y, transform[5] = down.y;
    return true;
}

const char *frame_xmp(const Scene *scene, int frame, Xmp *xmp) {
    const Optics optics = flight_optics(&scene->flight, frame);
    if (optics.projection != EQUIRECTANGULAR) return NULL;
    Angles angles = {0};
    camera_facing_with_up(optics.axes.look, optics.axes.up, &angles);
    const double heading =
        floor(100 * (angles.yaw + north_at(&scene->scenery.north, &scene->terrain, optics.eye)) + 0.5) / 100;
    snprintf(xmp->text, sizeof xmp->text,
             "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\"><rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">"
             "<rdf:Description rdf:about=\"\" xmlns:GPano=\"http://ns.google.com/photos/1.0/panorama/\" "
             "GPano:ProjectionType=\"equirectangular\" GPano:UsePanoramaViewer=\"True\" "
             "GPano:FullPanoWidthPixels=\"%d\" GPano:FullPanoHeightPixels=\"%d\" "
             "GPano:CroppedAreaImageWidthPixels=\"%d\" GPano:CroppedAreaImageHeightPixels=\"%d\" "
             "GPano:CroppedAreaLeftPixels=\"0\" GPano:CroppedAreaTopPixels=\"0\" "
             "GPano:PoseHeadingDegrees=\"%.2f\" GPano:PosePitchDegrees=\"%.2f\" GPano:PoseRollDegrees=\"%.2f\"/>"
             "</rdf:RDF></x:xmpmeta>",
             optics.width, optics.height, optics.width, optics.height, angle_near(heading, 180 - 0.005),
             angles.pitch + 0.0, angles.roll + 0.0);
    return xmp->text;
}
