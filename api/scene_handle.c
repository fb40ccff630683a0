/* overfly.h's scenes: opening one, and what it is. */
#include "api/scene_handle.h"

#include "api/call.h"
#include "core/os/system.h"
#include "core/paged/paged_file.h"
#include "core/scenery/paged_drape.h"
#include "core/starter/starter_scene.h"

#include <string.h>

/* Several times what the tiles of a 4K frame take. Only what is used is allocated. */
#define DEFAULT_MEMORY ((size_t)512 << 20)
#define DEFAULT_PAGED_MEMORY ((size_t)1536 << 20) /* real ground to the horizon takes more tiles, which cost more */

static bool choose_tier(overfly_simd simd, Tier *tier, Error *error) {
    if ((unsigned)simd > OVERFLY_SIMD_AVX512) return fail_input(error, "simd: %d is no overfly_simd", (int)simd);
    *tier = simd == OVERFLY_SIMD_BEST ? tier_best() : (Tier)(simd - OVERFLY_SIMD_BASELINE);
    return *tier <= tier_best() || fail_system(error, "this CPU cannot run %s; its best tier is %s", TIER_NAMES[*tier],
                                               TIER_NAMES[tier_best()]);
}

static bool check_names(const char *member, const char *const *names, int count, Error *error) {
    for (int i = 0; i < count; i++)
        if (!names || !names[i]) return fail_input(error, "%s[%d]: expected a file's name", member, i);
    return true;
}

static bool check_source(const overfly_source *source, Error *error) {
    if (source->threads < 0 || source->threads > MAX_THREADS)
        return fail_input(error, "threads: expected a whole number from 1 to %d, or 0 for every core", MAX_THREADS);
    if (!(source->seconds >= 0 && isfinite(source->seconds)))
        return fail_input(error, "seconds: expected a number of seconds");
    if (source->heights_stride % sizeof(float) || (uintptr_t)source->heights % _Alignof(float))
        return fail_input(error, "heights: its rows must start at multiples of %zu bytes", sizeof(float));
    for (int i = 0; i < source->override_count; i++)
        if (!source->overrides || !source->overrides[i] || !strchr(source->overrides[i], '='))
            return fail_input(error, "overrides[%d]: expected KEY=VALUE, such as camera.fov_y=60", i);
    if (source->script && source->path_count > 0)
        return fail_input(error, "paths: a script names its own terrain files, in terrain.heightmap");
    return check_names("paths", source->paths, source->path_count, error) &&
           check_names("textures", source->textures, source->texture_count, error);
}

static PathList one_or_several(const char *const *one, const char *const *several, int count) {
    return count > 0 ? (PathList){several, count} : (PathList){one, *one != NULL};
}

static PathList textures_of(const overfly_source *source) {
    return one_or_several(&source->texture, source->textures, source->texture_count);
}

static bool load_starter(overfly_scene *scene, const overfly_source *source, const HeightArray *heights, Error *error) {
    const StarterSpec spec = {.terrain = one_or_several(&source->path, source->paths, source->path_count),
                              .has_heights = heights != NULL,
                              .texture = textures_of(source),
                              .follow = source->follow,
                              .title = source->title,
                              .seconds = source->seconds,
                              .is_map = source->map,
                              .overrides = source->overrides,
                              .override_count = source->override_count};
    const ScriptSource rest = {.heights = heights, .memory = source->memory};
    return starter_scene_load(&scene->contents, &spec, &rest, scene->threads, error);
}

static bool load(overfly_scene *scene, const overfly_source *source, Error *error) {
    const size_t stride = source->heights_stride ? source->heights_stride / sizeof(float) : (size_t)source->columns;
    const HeightArray given = {source->heights, source->columns, source->rows, stride};
    const HeightArray *heights = source->heights ? &given : NULL;
    if (!source->script && (source->path_count > 0 || !source->path || starter_takes_file(source->path)))
        return load_starter(scene, source, heights, error);
    if (source->follow || source->seconds > 0)
        return fail_input(error, "--follow and --seconds are for a terrain file; in a script, write a step such as "
                                 "{\"follow\": \"hike.gpx\", \"seconds\": 20}");
    if (source->map)
        return fail_input(error,
                          "--map is for a terrain file; `overfly init FILE --map` prints the camera for a script");
    const ScriptSource script = {.path = source->path ? source->path : "",
                                 .text = source->script,
                                 .overrides = source->overrides,
                                 .override_count = source->override_count,
                                 .texture = textures_of(source),
                                 .title = source->title,
                                 .heights = heights,
                                 .memory = source->memory};
    return scene_load(&scene->contents, &script, scene->threads, error);
}

static Imagery imagery_of(const Drape *drape) {
    PagedDrape *pages = drape->pages;
    return (Imagery){drape->rgba,
                     pages ? &pages->grid : NULL,
                     pages ? &pages->failure : NULL,
                     drape->width,
                     drape->height,
                     drape->first,
                     drape->last};
}

static World world_of(const Scene *scene, Coat coats[MAX_SHEETS]) {
    const Layers *layers = &scene->scenery.layers;
    for (int i = 0; i < layers->sheet_count; i++) {
        const LayerSheet *sheet = &layers->sheets[i];
        coats[i] = (Coat){imagery_of(&sheet->picture), imagery_of(&sheet->pattern), sheet->period, sheet->is_ink};
    }
    return (World){.terrain = &scene->terrain,
                   .metres_per_unit = scene->scenery.metres_per_unit,
                   .latitude = scene->scenery.latitude,
                   .imagery = imagery_of(&scene->scenery.drape),
                   .coats = coats,
                   .coat_count = layers->sheet_count};
}

void scene_handle_start(overfly_scene *scene, Tier tier, size_t memory) {
    const World world = world_of(&scene->contents, scene->coats);
    const size_t paged_files = (size_t)(world.terrain->pages != NULL) + (world.imagery.pages != NULL);
    const size_t for_files = paged_files * (memory_for_blocks(memory) + memory_for_pages(memory));
    renderer_init(&scene->renderer, &world, tier, memory - for_files);
    monitor_init(&scene->monitor);
}

void scene_handle_stop(overfly_scene *scene) {
    monitor_destroy(&scene->monitor);
    line_store_free(&scene->lines);
    renderer_free(&scene->renderer);
}

static overfly_scene *open_scene(const overfly_source *given, Call *call) {
    Error *error = &call->error;
    overfly_source source;
    Tier tier;
    if (!call_take_struct(&source, sizeof source, given, "overfly_source", error) || !check_source(&source, error) ||
        !choose_tier(source.simd, &tier, error) ||
        !call_watch(call, (Onlooker){source.on_progress, .progress_context = source.progress_context}))
        return NULL;
    overfly_scene *scene = memory_new(1, sizeof *scene, error);
    if (!scene) return NULL;
    scene->threads = source.threads ? source.threads : system_core_count();
    const bool has_limit = source.memory != 0;
    if (!has_limit) source.memory = DEFAULT_MEMORY;
    const bool loaded = load(scene, &source, error) && watch_go_on(error);
    if (!call_add_warnings(call, &scene->contents.notes) || !loaded) {
        scene_free(&scene->contents);
        free(scene);
        return NULL;
    }
    scene_handle_start(scene, tier, has_limit || !scene->contents.terrain.pages ? source.memory : DEFAULT_PAGED_MEMORY);
    return scene;
}

overfly_status overfly_open(const overfly_source *source, overfly_scene **scene, overfly_log *log) {
    Call call;
    call_begin(&call);
    *scene = open_scene(source, &call);
    return call_end(&call, *scene != NULL, log);
}

void overfly_close(overfly_scene *scene) {
    if (!scene) return;
    scene_handle_stop(scene);
    scene_free(&scene->contents);
    free(scene);
}

int overfly_frame_count(const overfly_scene *scene) {
    return scene->contents.flight.frame_count;
}

double overfly_frame_rate(const overfly_scene *scene) {
    return scene->contents.flight.fps;
}

int overfly_image_width(const overfly_scene *scene) {
    return scene->contents.flight.lens.width;
}

int overfly_image_height(const overfly_scene *scene) {
    return scene->contents.flight.lens.height;
}

bool scene_check_frame(const overfly_scene *scene, int frame, Error *error) {
    const int count = overfly_frame_count(scene);
    return (frame >= 0 && frame < count) ||
           fail_input(error, "there is no frame %d; the flight has %d frame%s, 0 to %d", frame, count,
                      count == 1 ? "" : "s", count - 1);
}

overfly_status overfly_frame_pose(const overfly_scene *scene, int frame, overfly_pose *pose, overfly_log *log) {
    Call call;
    call_begin(&call);
    bool ok = scene_check_frame(scene, frame, &call.error);
    if (ok) {
        const Pose own = flight_pose(&scene->contents.flight, frame);
        *pose = pose_for_caller(&own);
        ok = terrain_check_reads(&scene->contents.terrain, &call.error);
    }
    return call_end(&call, ok, log);
}
