/* Every option, and how its value is read. */
#include "cli/arguments/options.h"

#include "core/base/text.h"
#include "core/os/thread.h"

#include <ctype.h>
#include <limits.h>
#include <strings.h>

static void *member(Options *options, const Option *option) {
    return (char *)options + option->offset;
}

static bool read_whole(const char *text, int least, int most, int *number, Error *error) {
    if (take_whole_number(&text, number) && !*text && *number >= least && *number <= most) return true;
    return fail_input(error, "expected a whole number from %d to %d", least, most);
}

/* The index of the first `length` bytes of `word` among `names`. */
static bool read_choice(const char *word, size_t length, const char *const *names, int count, int *choice,
                        Error *error) {
    char list[128] = "";
    for (*choice = 0; *choice < count; ++*choice) {
        const char *name = names[*choice];
        if (strlen(name) == length && memcmp(name, word, length) == 0) return true;
        text_append(list, sizeof list, "%s%s", *choice == 0 ? "" : *choice + 1 < count ? ", " : " or ", name);
    }
    return fail_input(error, "\"%.*s\" is not valid; use %s", (int)length, word, list);
}

static bool add_override(Options *options, const char *key, const char *value, Error *error) {
    const size_t size = strlen(key) + strlen(value) + 2;
    char *assignment = arena_new(&options->arena, size, 1, error);
    if (!assignment) return false;
    snprintf(assignment, size, "%s=%s", key, value);
    options->overrides[options->source.override_count++] = assignment;
    return true;
}

static bool read_switch(Options *options, const Option *option, const char *value, Error *error) {
    *(bool *)member(options, option) = true;
    return true;
}

static bool read_text(Options *options, const Option *option, const char *value, Error *error) {
    *(const char **)member(options, option) = value;
    return true;
}

static bool read_texture(Options *options, const Option *option, const char *value, Error *error) {
    options->textures[options->source.texture_count++] = value;
    return true;
}

static bool read_set(Options *options, const Option *option, const char *value, Error *error) {
    options->overrides[options->source.override_count++] = value;
    return strchr(value, '=') || fail_input(error, "expected KEY=VALUE, such as camera.fov_y=60");
}

static bool read_script_key(Options *options, const Option *option, const char *value, Error *error) {
    return add_override(options, option->key, value, error);
}

static bool read_size(Options *options, const Option *option, const char *value, Error *error) {
    int width, height;
    if (!take_whole_number(&value, &width) || tolower((unsigned char)*value++) != 'x' ||
        !take_whole_number(&value, &height) || *value)
        return fail_input(error, "expected WIDTHxHEIGHT, such as 1920x1080");
    if (min_int(width, height) < 1 || max_int(width, height) > MAX_IMAGE_SIDE)
        return fail_input(error, "the limits of an image are 1 to %d pixels a side", MAX_IMAGE_SIDE);
    return add_override(options, "image.width", text_of_number(width).text, error) &&
           add_override(options, "image.height", text_of_number(height).text, error);
}

static bool read_every(Options *options, const Option *option, const char *value, Error *error) {
    return read_whole(value, 1, INT_MAX, &options->frames.every, error);
}

static bool read_threads(Options *options, const Option *option, const char *value, Error *error) {
    return read_whole(value, 1, MAX_THREADS, &options->source.threads, error);
}

static bool take_amount(const char **cursor, double *amount) {
    const size_t length = strspn(*cursor, "0123456789.eE+-");
    char *end;
    *amount = strtod(*cursor, &end);
    const bool ok = length > 0 && end == *cursor + length && *amount >= 0 && isfinite(*amount);
    *cursor = end;
    return ok;
}

static bool read_tolerance(Options *options, const Option *option, const char *value, Error *error) {
    options->allowance.given = true;
    return (take_amount(&value, &options->allowance.tolerance) && !*value) ||
           fail_input(error, "expected a number, 0 or more");
}

static bool read_max_pixels(Options *options, const Option *option, const char *value, Error *error) {
    Allowance *allowance = &options->allowance;
    const bool is_amount = take_amount(&value, &allowance->max_pixels);
    allowance->in_percent = text_equal(value, "%");
    allowance->given = true;
    const double amount = allowance->max_pixels;
    if (is_amount && (allowance->in_percent ? amount <= 100 : !*value && amount == floor(amount))) return true;
    return fail_input(error, "expected a whole number of pixels, or a share such as 0.1%%");
}

static bool read_seconds(Options *options, const Option *option, const char *value, Error *error) {
    return (take_amount(&value, &options->source.seconds) && !*value && options->source.seconds > 0) ||
           fail_input(error, "expected a number of seconds");
}

static bool read_memory(Options *options, const Option *option, const char *value, Error *error) {
    static const char units[] = "KMGT";
    double amount;
    const char *unit = take_amount(&value, &amount) && *value ? strchr(units, toupper((unsigned char)*value++)) : NULL;
    if (!unit || !(!*value || strcasecmp(value, "B") == 0 || strcasecmp(value, "iB") == 0))
        return fail_input(error, "expected a size with its unit, K, M, G or T, such as 512M or 2G");
    options->source.memory =
        (size_t)clamp_double(ldexp(amount, 10 * (int)(unit - units + 1)), 1, (double)(SIZE_MAX / 2));
    return true;
}

static bool read_shard(Options *options, const Option *option, const char *value, Error *error) {
    if (take_whole_number(&value, &options->frames.shard) && *value++ == '/' &&
        take_whole_number(&value, &options->frames.shard_count) && !*value &&
        options->frames.shard < options->frames.shard_count)
        return true;
    return fail_input(error, "expected I/N, with I from 0 to N - 1, such as 0/4");
}

static bool read_format(Options *options, const Option *option, const char *value, Error *error) {
    static const char *const names[] = {"jsonl", "nerfstudio", "colmap", "gltf"};
    int format;
    if (!read_choice(value, strlen(value), names, COUNT_OF(names), &format, error)) return false;
    options->pose_format = (PoseFormat)format;
    return true;
}

static bool read_depth_format(Options *options, const Option *option, const char *value, Error *error) {
    int format;
    if (!read_choice(value, strlen(value), DEPTH_FORMAT_NAMES, DEPTH_FORMAT_COUNT, &format, error)) return false;
    options->depth_format = (DepthFormat)format;
    return true;
}

static bool read_quality(Options *options, const Option *option, const char *value, Error *error) {
    static const char *const names[] = {
        [QUALITY_DRAFT] = "draft", [QUALITY_GOOD] = "good", [QUALITY_MASTER] = "master"};
    int quality;
    if (!read_choice(value, strlen(value), names, COUNT_OF(names), &quality, error)) return false;
    options->quality = (VideoQuality)quality;
    options->has_quality = true;
    return true;
}

static bool read_simd(Options *options, const Option *option, const char *value, Error *error) {
    int tier;
    if (!read_choice(value, strlen(value), TIER_NAMES, TIER_COUNT, &tier, error)) return false;
    options->tier = (Tier)tier;
    options->source.simd = (overfly_simd)(OVERFLY_SIMD_BASELINE + tier);
    return options->tier <= tier_best() ||
           fail_system(error, "this CPU cannot run it; its best tier is %s", TIER_NAMES[tier_best()]);
}

static bool read_backend(Options *options, const Option *option, const char *value, Error *error) {
    static const char *const names[] = {[BACKEND_CPU] = "cpu", [BACKEND_D3D11] = "d3d11"};
    int backend;
    if (!read_choice(value, strlen(value), names, COUNT_OF(names), &backend, error)) return false;
    options->backend = (Backend)backend;
    return true;
}

static bool read_passes(Options *options, const Option *option, const char *value, Error *error) {
    const char *names[NAMED_PASS_COUNT];
    for (int pass = 0; pass < NAMED_PASS_COUNT; pass++)
        names[pass] = PASSES[pass].name;
    memset(options->passes, 0, sizeof options->passes);
    do {
        value += strspn(value, " ");
        const size_t length = strcspn(value, ",");
        int pass;
        if (!read_choice(value, length, names, NAMED_PASS_COUNT, &pass, error)) return false;
        options->passes[pass] = true;
        value += length;
    } while (*value++);
    return true;
}

enum {
    RENDER = 1 << COMMAND_RENDER,
    POSES = 1 << COMMAND_POSES,
    INFO = 1 << COMMAND_INFO,
    INIT = 1 << COMMAND_INIT,
    PREVIEW = 1 << COMMAND_PREVIEW,
    COMPARE = 1 << COMMAND_COMPARE,
    TEST = 1 << COMMAND_TEST,
    CHECKS = COMPARE | TEST,
    TAKES_TERRAIN = RENDER | POSES | INFO | INIT | PREVIEW | COMPARE,
    READS_SCENE = TAKES_TERRAIN | TEST,
    SELECTS = RENDER | POSES | PREVIEW | COMPARE,
    ANY = (2 << COMMAND_COUNT) - 1 /* with no command, too */
};

#define SETS(reader, name) .read = (reader), .offset = offsetof(Options, name)

// clang-format off
const Option OPTIONS[] = {
    {"--output", "-o", "OUT", RENDER,
     "a folder (default: frames), a pattern such as shot_%04d.png,\n"
     "one picture (.png .jpg .tif .exr), a video (.mp4 .mov .mkv\n"
     ".webm .gif), or - for a PPM stream",
     SETS(read_text, output)},
    {"--output", "-o", "DIR", TEST, "where to keep the images of a failure (default: failures)",
     SETS(read_text, output)},
    {"--output", "-o", "DIR", COMPARE, "with --gpu, where the pictures go (default: comparison)",
     SETS(read_text, output)},
    {"--output", "-o", "FILE", PREVIEW, "default: preview.png", SETS(read_text, output)},
    {"--output", "-o", "OUT", POSES, "with --format gltf, the file; with colmap, the folder", SETS(read_text, output)},
    {"--frames", NULL, "LIST", SELECTS, "only these frames, such as 0,7,10-20", SETS(read_text, frames.list)},
    {"--every", NULL, "N", SELECTS, "only every Nth of the selected frames", .read = read_every},
    {"--shard", NULL, "I/N", RENDER | POSES, "only part I, from 0, of N parts of the selection", .read = read_shard},
    {"--resume", NULL, NULL, RENDER, "skip the frames that are done already", SETS(read_switch, resume)},
    {"--verify", NULL, NULL, RENDER, "render nothing; list the frames that are missing or stale",
     SETS(read_switch, verify)},
    {"--from", NULL, "DIR", RENDER, "make the video from the finished frames there", SETS(read_text, from)},
    {"--quality", NULL, "NAME", RENDER, "of a video: draft, good (default) or master", .read = read_quality},
    {"--format", NULL, "NAME", POSES, "jsonl (default), nerfstudio, colmap or gltf", .read = read_format},
    {"--texture", NULL, "FILE", TAKES_TERRAIN, "a picture, or a folder of tiles, to drape; may be repeated", .read = read_texture},
    {"--follow", NULL, "FILE", TAKES_TERRAIN, "with a terrain file: chase this track (GPX, FIT, KML, GeoJSON...)",
     SETS(read_text, source.follow)},
    {"--seconds", NULL, "N", TAKES_TERRAIN, "with a terrain file: the length of the flight", .read = read_seconds},
    {"--title", NULL, "TEXT", TAKES_TERRAIN, "an opening caption; with --follow, a finished film of the track",
     SETS(read_text, source.title)},
    {"--map", NULL, NULL, TAKES_TERRAIN, "with a terrain file: one frame, straight down and north up",
     SETS(read_switch, source.map)},
    {"--palette", NULL, "NAME", READS_SCENE, "alpine (default), desert, atlas, temperate, tropical, arctic or barren", .read = read_script_key,
     .key = "appearance.palette"},
    {"--set", NULL, "KEY=VALUE", READS_SCENE, "override a script key, such as camera.fov_y=60; repeatable",
     .read = read_set},
    {"--size", NULL, "WxH", READS_SCENE, "the size of the frames (default: 1280x720)", .read = read_size},
    {"--samples", NULL, "N", READS_SCENE, "samples a pixel: 1, 4, 8 or 16", .read = read_script_key,
     .key = "image.samples"},
    {"--passes", NULL, "LIST", RENDER | TEST, "which of color,depth,normal,class,flow (default: color)", .read = read_passes},
    {"--depth-format", NULL, "NAME", RENDER, "pfm (default), tif, or npy, which has 0 for sky and which nerfstudio reads",
     .read = read_depth_format},
    {"--depth-format", NULL, "NAME", POSES, "npy: with --format nerfstudio, also name each frame's depth map",
     .read = read_depth_format},
    {"--backend", NULL, "NAME", RENDER | TEST, "what draws the frames: cpu (default) or d3d11",
     .read = read_backend},
    {"--gpu", NULL, NULL, COMPARE, "compare a script's frames from the CPU and from Direct3D 11",
     SETS(read_switch, gpu)},
    {"--heights", NULL, NULL, COMPARE, "take two images, or scripts, as terrain, and compare their heights",
     SETS(read_switch, heights)},
    {"--threads", NULL, "N", READS_SCENE, "default: the cores that the process may use", .read = read_threads},
    {"--memory", NULL, "SIZE", READS_SCENE, "the most that caches may hold, such as 2G (usually 512M)",
     .read = read_memory},
    {"--simd", NULL, "TIER", READS_SCENE, "baseline, avx2 or avx512 (default: the best that the CPU has)",
     .read = read_simd},
    {"--tolerance", NULL, "N", CHECKS, "a pixel differs if a channel is off by more than N (default: 0)",
     .read = read_tolerance},
    {"--max-pixels", NULL, "N|P%", CHECKS, "how many pixels may differ (default: 0)", .read = read_max_pixels},
    {"--diff", NULL, "FILE", COMPARE, "write a picture of the differences; for folders, a folder of them",
     SETS(read_text, diff)},
    {"--golden", NULL, "DIR", TEST, "where the golden images are (default: golden)", SETS(read_text, golden)},
    {"--update", NULL, NULL, TEST, "rewrite the goldens that have changed", SETS(read_switch, update)},
    {"--junit", NULL, "FILE", CHECKS, "write the results as JUnit XML", SETS(read_text, junit)},
    {"--report", NULL, "DIR", CHECKS, "write a page of the results, DIR/index.html", SETS(read_text, report)},
    {"--json", NULL, NULL, RENDER | INFO | POSES | CHECKS, "print the results as JSON", SETS(read_switch, json)},
    {"--quiet", "-q", NULL, ANY, "show no progress", SETS(read_switch, quiet)},
    {"--help", "-h", NULL, ANY, "show this help", SETS(read_switch, help)},
    {"--version", NULL, NULL, ANY, "show the version and the pixel revision", SETS(read_switch, version)},
};
// clang-format on
const int OPTION_COUNT = COUNT_OF(OPTIONS);
