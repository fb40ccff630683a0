#include "cli/output/video.h"

#include "cli/common/console.h"
#include "cli/output/video_yuv.h"
#include "core/base/numbers.h"
#include "core/os/memory.h"
#include "core/os/signals.h"

#include <assert.h>

enum { WORDS_SIZE = 400 }; /* of what ffmpeg says */

/* What ffmpeg is asked to do. */
typedef struct {
    Path program;
    const ImageSpec *image;
    const char *rate;
    const VideoFormat *format;
    const VideoEncoder *encoder;
    VideoQuality quality;
} Encoding;

enum { SPARE = -1, SENDING = -2 };

typedef struct VideoFrame {
    struct VideoFrame *next;
    int index; /* or one of those */
    uint8_t bytes[];
} VideoFrame;

static size_t frame_size(const VideoPixels *pixels, const ImageSpec *image) {
    return pixels->is_yuv ? yuv_size(image->width, image->height)
                          : (pixels->has_alpha ? 4 : 3) * grid_size(image->width, image->height);
}

bool video_has_extension(const char *path) {
    return video_format_of(path, 0, false) != NULL;
}

static bool find_ffmpeg(Path *program, Error *error) {
    return program_find("ffmpeg", program) ||
           fail_system(error, "a video needs the ffmpeg program, which is not on the PATH; " FFMPEG_REMEDY);
}

static const VideoFormat *format_for(const char *path, const Script *script, double pixels) {
    return video_format_of(path, pixels, script->appearance.background == BACKGROUND_TRANSPARENT);
}

bool video_check(const char *path, const Script *script, Error *error) {
    const ImageSpec *image = &script->image;
    if (format_for(path, script, 0)->pixels->is_yuv && (image->width % 2 || image->height % 2))
        return fail_input(error, "a video needs an even width and height, not the odd size %dx%d; try --size %dx%d",
                          image->width, image->height, image->width + image->width % 2,
                          image->height + image->height % 2);
    return find_ffmpeg(&(Path){""}, error);
}

static bool start_ffmpeg(Process *ffmpeg, const Encoding *job, const char *container, const char *target,
                         Error *error) {
    char size[32];
    snprintf(size, sizeof size, "%dx%d", job->image->width, job->image->height);
    const char *const program[] = {job->program.text, "-v", "error", "-y", NULL};
    const char *const input[] = {"-f", "rawvideo", "-s", size, "-framerate", job->rate, "-i", "pipe:0", NULL};
    /* Without -r, ffmpeg would take 120000/1001 for 120, and repeat frames to fit. */
    const char *const output[] = {"-r",      job->rate, "-fflags",          "+bitexact", "-f",
                                  container, "-c:v",    job->encoder->name, NULL};
    const VideoPixels *pixels = job->format->pixels;
    const char *const *const parts[] = {
        program,        pixels->input,        input, output, job->encoder->settings[job->quality],
        pixels->output, job->format->settings};
    const char *arguments[COUNT_OF(parts) * MOST_VIDEO_SETTINGS] = {0}, **next = arguments;
    for (int i = 0; i < COUNT_OF(parts); i++)
        for (const char *const *word = parts[i]; *word; word++)
            *next++ = *word;
    *next = target;
    return process_start(ffmpeg, arguments, NULL, error);
}

/* Encodes one blank frame to nowhere. ffmpeg's list of encoders would not do: one that it lists may lack its
 * library, or refuse this size. `trial` is left finished, with its status and its last words. */
static bool try_encoder(Process *trial, const Encoding *job, Error *error) {
    static const uint8_t blank[1 << 16];
    if (!start_ffmpeg(trial, job, "null", "-", error)) return false;
    for (size_t left = frame_size(job->format->pixels, job->image), part; left > 0; left -= part) {
        part = left < sizeof blank ? left : sizeof blank;
        if (process_send(trial, blank, part, INFINITY) != TRANSFER_DONE) break;
    }
    process_finish(trial, INFINITY);
    if (!signals_stop_requested()) return true;
    error_set(error, ERROR_STOPPED, "stopped");
    return false;
}

static bool choose_encoder(Encoding *job, Error *error) {
    const VideoEncoder *best = job->format->encoders;
    char tried[64] = "", first_words[WORDS_SIZE / 2] = "";
    for (job->encoder = best; job->encoder->name; job->encoder++) {
        Process trial = {0};
        const bool was_tried = try_encoder(&trial, job, error);
        const bool works = was_tried && trial.status == 0;
        if (was_tried && job->encoder == best) process_last_words(&trial, first_words, sizeof first_words);
        process_free(&trial);
        if (works && job->encoder != best)
            console_complain("warning: ffmpeg cannot use %s (%s), so %s encodes the video", best->name, first_words,
                             job->encoder->name);
        if (works || !was_tried) return works;
        text_append(tried, sizeof tried, "%s%s", *tried ? " or " : "", job->encoder->name);
    }
    return fail_system(
        error,
        "ffmpeg cannot encode a %dx%d %s video with %s (%s); put an ffmpeg that can on the PATH (" FFMPEG_REMEDY
        "), or give -o another kind of video, or a folder",
        job->image->width, job->image->height, job->format->extension, tried, first_words);
}

bool video_open(Video *video, const char *path, const Script *script, int frame_count, VideoQuality quality,
                Error *error) {
    const ImageSpec *image = &script->image;
    video->timing = video_timing_plan(image->fps, frame_count, format_for(path, script, 0)->most_fps);
    const double pixels = (double)image->width * image->height * video->timing.shown;
    Encoding job = {.image = image,
                    .rate = video->timing.rate.text,
                    .format = format_for(path, script, pixels),
                    .quality = quality};
    video->image = image;
    video->pixels = job.format->pixels;
    monitor_init(&video->monitor);
    video->is_open =
        find_ffmpeg(&job.program, error) && choose_encoder(&job, error) && output_open(&video->file, path, error);
    Path target; /* "file:" keeps any name from being read as an option or a protocol */
    return video->is_open &&
           path_format(&target, error, "file:%s", video->file.part ? part_path(video->file.part) : video->file.path) &&
           start_ffmpeg(&video->ffmpeg, &job, job.format->container, target.text, error);
}

static bool fail_ffmpeg(Video *video, Error *error) {
    process_finish(&video->ffmpeg, signals_stop_requested() ? 0 : 2);
    char words[WORDS_SIZE];
    process_last_words(&video->ffmpeg, words, sizeof words);
    error_set(error, signals_stop_requested() ? ERROR_STOPPED : ERROR_SYSTEM,
              "ffmpeg could not write %s (status %d): %s", video->file.path, video->ffmpeg.status, words);
    return false;
}

/* Gives the frame that has one index another. NULL if there is none. */
static VideoFrame *renumber_frame(Video *video, int from, int to) {
    monitor_enter(&video->monitor);
    VideoFrame *frame = video->frames;
    while (frame && frame->index != from)
        frame = frame->next;
    if (frame) frame->index = to;
    monitor_leave(&video->monitor);
    return frame;
}

static VideoFrame *new_frame(Video *video, int index, Error *error) {
    VideoFrame *frame = memory_new_bulk(1, sizeof *frame + frame_size(video->pixels, video->image), error);
    if (!frame) return NULL;
    monitor_enter(&video->monitor);
    frame->index = index;
    frame->next = video->frames;
    video->frames = frame;
    monitor_leave(&video->monitor);
    return frame;
}

bool video_prepare_frame(Video *video, int index, const uint8_t *rgb, Error *error) {
    VideoFrame *frame = renumber_frame(video, SPARE, index);
    if (!frame && !(frame = new_frame(video, index, error))) return false;
    if (video->pixels->is_yuv)
        yuv_from_rgb(frame->bytes, rgb, video->image->width, video->image->height);
    else
        memcpy(frame->bytes, rgb, frame_size(video->pixels, video->image));
    return true;
}

bool video_add_frame(Video *video, Error *error) {
    const int index = video->added++;
    const VideoFrame *frame = renumber_frame(video, index, SENDING);
    assert(frame);
    Transfer transfer = TRANSFER_DONE;
    if (index >= video_timing_source(&video->timing, video->sent)) {
        video->sent++;
        transfer = process_send(&video->ffmpeg, frame->bytes, frame_size(video->pixels, video->image), INFINITY);
    }
    renumber_frame(video, SENDING, SPARE);
    return transfer == TRANSFER_DONE || fail_ffmpeg(video, error);
}

bool video_finish(Video *video, Error *error) {
    const bool exited_well = process_finish(&video->ffmpeg, INFINITY);
    char complaint[WORDS_SIZE]; /* it can exit with 0 after a full disk */
    process_last_words(&video->ffmpeg, complaint, sizeof complaint);
    if (!exited_well || strstr(complaint, "Error") || signals_stop_requested()) return fail_ffmpeg(video, error);
    video->is_open = false;
    return output_commit(&video->file, error);
}

void video_close(Video *video) {
    process_free(&video->ffmpeg);
    if (video->is_open) output_discard(&video->file);
    for (VideoFrame *frame = video->frames, *next; frame; frame = next) {
        next = frame->next;
        free(frame);
    }
    if (video->image) monitor_destroy(&video->monitor);
    *video = (Video){0};
}
