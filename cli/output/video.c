#include "cli/output/video.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/signals.h"

/* ffmpeg would otherwise convert by BT.601 and say nothing, while players assume BT.709. */
#define TO_YUV "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+bicubic,format=yuv420p"
#define AS_BT709 "-vf", TO_YUV, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709"
#define H264 AS_BT709, "-c:v", "libx264", "-preset", "fast", "-crf", "18"
#define INDEX_FIRST "-movflags", "+faststart" /* so that a browser can start before it has the whole file */

enum { MOST_SETTINGS = 28 };

typedef struct {
    const char *extension, *container;
    const char *settings[MOST_SETTINGS];
} VideoFormat;

// clang-format off
static const VideoFormat FORMATS[] = {
    {".mp4", "mp4", {H264, INDEX_FIRST}},
    {".mov", "mov", {H264, INDEX_FIRST}},
    {".mkv", "matroska", {H264}},
    {".webm", "webm", {AS_BT709, "-c:v", "libvpx-vp9", "-crf", "26", "-b:v", "0", "-cpu-used", "5", "-row-mt", "1"}},
    {".gif", "gif", {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4"}},
};
/* One palette for the whole film needs every frame in memory, so a long GIF gets one for each frame. */
static const VideoFormat LONG_GIF =
    {".gif", "gif", {"-vf", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer"}};
#define LONG_GIF_PIXELS 4e8
// clang-format on

static const VideoFormat *format_of(const char *path) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (path_has_extension(path, FORMATS[i].extension)) return &FORMATS[i];
    return NULL;
}

bool video_has_extension(const char *path) {
    return format_of(path) != NULL;
}

static bool start_ffmpeg(Video *video, const char *program, const VideoFormat *format, const ImageSpec *image,
                         Error *error) {
    char size[32];
    snprintf(size, sizeof size, "%dx%d", image->width, image->height);
    const NumberText rate = text_of_number(image->fps);
    Path target; /* "file:" keeps any name from being read as an option or a protocol */
    if (!path_format(&target, error, "file:%s", *video->file.part.text ? video->file.part.text : video->file.path))
        return false;
    const char *arguments[2 * MOST_SETTINGS] = {
        program, "-v",         "error",   "-y", "-f",     "rawvideo", "-pix_fmt",  "rgb24", "-s",
        size,    "-framerate", rate.text, "-i", "pipe:0", "-fflags",  "+bitexact", "-f",    format->container};
    const char **next = arguments;
    while (*next)
        next++;
    for (const char *const *setting = format->settings; *setting; setting++)
        *next++ = *setting;
    *next = target.text;
    return process_start(&video->ffmpeg, arguments, NULL, error);
}

static bool find_ffmpeg(Path *program, Error *error) {
    return program_find("ffmpeg", program) ||
           fail_system(error, "a video needs the ffmpeg program, which is not on the PATH; `make deps` installs it");
}

bool video_check(const char *path, const ImageSpec *image, Error *error) {
    if (!path_has_extension(path, ".gif") && (image->width % 2 || image->height % 2))
        return fail_input(error, "a video needs an even width and height, not the odd size %dx%d; try --size %dx%d",
                          image->width, image->height, image->width + image->width % 2,
                          image->height + image->height % 2);
    return find_ffmpeg(&(Path){""}, error);
}

bool video_open(Video *video, const char *path, const ImageSpec *image, int frame_count, Error *error) {
    const bool is_long_gif =
        path_has_extension(path, ".gif") && (double)image->width * image->height * frame_count > LONG_GIF_PIXELS;
    Path program;
    video->is_open = find_ffmpeg(&program, error) && output_open(&video->file, path, error);
    return video->is_open && start_ffmpeg(video, program.text, is_long_gif ? &LONG_GIF : format_of(path), image, error);
}

static bool fail_ffmpeg(Video *video, Error *error) {
    process_finish(&video->ffmpeg, signals_stop_requested() ? 0 : 2);
    char words[400];
    process_last_words(&video->ffmpeg, words, sizeof words);
    error_set(error, signals_stop_requested() ? ERROR_STOPPED : ERROR_SYSTEM,
              "ffmpeg could not write %s (status %d): %s", video->file.path, video->ffmpeg.status, words);
    return false;
}

bool video_add_frame(Video *video, const uint8_t *rgb, size_t size, Error *error) {
    return process_send(&video->ffmpeg, rgb, size, INFINITY) == TRANSFER_DONE || fail_ffmpeg(video, error);
}

bool video_finish(Video *video, Error *error) {
    const bool exited_well = process_finish(&video->ffmpeg, INFINITY);
    char complaint[400]; /* it can exit with 0 after a full disk */
    process_last_words(&video->ffmpeg, complaint, sizeof complaint);
    if (!exited_well || strstr(complaint, "Error") || signals_stop_requested()) return fail_ffmpeg(video, error);
    video->is_open = false;
    return output_commit(&video->file, error);
}

void video_close(Video *video) {
    process_free(&video->ffmpeg);
    if (video->is_open) output_discard(&video->file);
    video->is_open = false;
}
