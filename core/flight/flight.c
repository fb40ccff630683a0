#include "core/flight/flight.h"

#include "core/flight/clearance.h"
#include "core/flight/journey.h"
#include "core/flight/route.h"
#include "core/flight/smoothing.h"
#include "core/flight/start_pose.h"

static Lens lens_of(const CameraSpec *camera, const ImageSpec *image) {
    const double pixel_aspect = camera->view_width / image->width / (camera->view_height / image->height);
    return (Lens){image->width,
                  image->height,
                  camera->near,
                  camera->far,
                  camera->projection,
                  .fov_x = value_or(camera->fov_x, 360),
                  .pixel_aspect = value_or(pixel_aspect, 1)};
}

static void warn_of_lens(const CameraSpec *camera, const Lens *lens, Notes *notes) {
    const Intrinsics *given = camera->intrinsics;
    if (given && (fabs(given->cx / lens->width - 0.5) > 0.2 || fabs(given->cy / lens->height - 0.5) > 0.2))
        notes_add(notes, NOTE_WARNING,
                  "camera.intrinsics looks at pixel (%g, %g), far from the middle of a picture of %d x %d; set "
                  "image.width and image.height to those that they were measured at",
                  given->cx, given->cy, lens->width, lens->height);
    if (lens->projection == EQUIRECTANGULAR && lens->width != 2 * lens->height)
        notes_add(notes, NOTE_WARNING,
                  "viewers expect an equirectangular picture to be twice as wide as it is high; try --size 4096x2048");
}

bool flight_plan(Flight *flight, const Script *script, const Terrain *terrain, Notes *notes, Error *error) {
    *flight = (Flight){.lens = lens_of(&script->camera, &script->image),
                       .fps = script->image.fps,
                       .frame_count = 1,
                       .camera = &script->camera,
                       .terrain = terrain};
    warn_of_lens(&script->camera, &flight->lens, notes);
    if (!timeline_begin(&flight->timeline, &script->appearance, terrain, error) ||
        !start_pose_find(&script->camera, &flight->lens, terrain, &flight->start, notes, error))
        return false;
    const Vec3 found = flight->start.position; /* a first step that follows or lists poses replaces it */
    if (!route_plan(flight, script->steps, notes, error)) return false;
    if (!script->camera.position && vec3_length(vec3_sub(flight->start.position, found)) == 0)
        notes_add(notes, NOTE_ASSUMED, "no camera.position, so the camera %s the terrain",
                  !isnan(script->camera.eye_height)       ? "stands in the middle of"
                  : is_panoramic(flight->lens.projection) ? "is over the top of"
                                                          : "frames");
    return clearance_plan(flight, error) && (!journey_is_shown(&script->appearance) || journey_plan(flight, error));
}

void flight_free(Flight *flight) {
    free(flight->legs);
    free(flight->chases);
    free(flight->takes);
    timeline_free(&flight->timeline);
    free(flight->shots);
    arena_free(&flight->arena);
}

static const Take *take_of(const Flight *flight, int frame) {
    if (flight->take_count == 0 || (frame == 0 && flight->starts_with_cut)) return NULL;
    int low = 0, high = flight->take_count - 1;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (flight->takes[middle].end_frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return &flight->takes[low];
}

Pose flight_pose_near(const Flight *flight, int frame, double offset) {
    const Take *take = take_of(flight, frame);
    const double time = take ? clamp_double(frame + offset, take->start_frame, take->end_frame) : 0;
    Pose pose = time == 0 ? flight->start : smoothed_pose(flight, take, time);
    if (take) pose.angles.roll += bank_angle(flight, take, time);
    pose.position = held_at_eye_height(flight->terrain, flight->camera->eye_height, pose.position);
    pose.position.y = cleared_height(flight, take, time, pose.position);
    if (pose.intrinsics || is_panoramic(flight->lens.projection)) {
        const Optics optics = optics_of(&flight->lens, &pose, 0);
        pose.fov_y = optics_field_of_view(&optics).y; /* only to be told */
    }
    return pose;
}

Pose flight_pose(const Flight *flight, int frame) {
    return flight_pose_near(flight, frame, 0);
}

Optics flight_optics(const Flight *flight, int frame) {
    const Pose pose = flight_pose(flight, frame);
    return optics_of(&flight->lens, &pose, flight->terrain->bend);
}

const Leg *flight_chase_at(const Flight *flight, int frame) {
    int low = 0;
    for (int high = flight->chase_count; high - low > 1;) {
        const int middle = (low + high) / 2;
        if (flight->legs[flight->chases[middle]].start_frame < frame)
            low = middle;
        else
            high = middle;
    }
    return flight->chase_count > 0 ? &flight->legs[flight->chases[low]] : NULL;
}

double flight_height_above_ground(const Flight *flight, int frame) {
    const Vec3 eye = flight_pose(flight, frame).position;
    return eye.y - terrain_ground(flight->terrain, eye.x, eye.z);
}

const char *flight_shot_name(const Flight *flight, int frame) {
    int after = 0, high = flight->shot_count;
    while (after < high) {
        const int middle = (after + high) / 2;
        if (flight->shots[middle].frame <= frame)
            after = middle + 1;
        else
            high = middle;
    }
    return after > 0 && flight->shots[after - 1].frame == frame ? flight->shots[after - 1].name : NULL;
}
