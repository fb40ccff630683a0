#include "core/flight/moves/moves.h"

#include "core/base/text.h"

bool planning_place(const Planning *planning, const char *key, const Point *point, PlaceRole role, Vec3 *place) {
    return terrain_place(planning->terrain, point, role, &(KeyPlace){planning->step, .name = key}, place,
                         planning->notes, planning->error);
}

void *planning_nodes(Planning *planning, int count, size_t size) {
    planning->work += count;
    if (planning->work <= 1e7) return arena_new(planning->arena, (size_t)count, size, planning->error);
    key_fail(planning->step, planning->error,
             "the flight's paths and tracks are past the limit of 10,000,000 nodes in all");
    return NULL;
}

LoadedFile *planning_file(Planning *planning, const char *path, int reading) {
    for (LoadedFile *file = planning->files; file; file = file->next)
        if (file->reading == reading && text_equal(file->path, path)) return file;
    LoadedFile *file = arena_new(planning->arena, 1, sizeof *file, planning->error);
    if (!file) return NULL;
    *file = (LoadedFile){.path = path, .reading = reading, .next = planning->files};
    return planning->files = file;
}

Angles leg_facing(const Leg *leg, double progress, Vec3 direction, double yaw) {
    const Angles level = camera_facing(direction, yaw);
    return (Angles){angle_near(level.yaw, yaw), angle_near(level.pitch, leg->start.angles.pitch),
                    leg->start.angles.roll + leg->step->roll * progress};
}
