#include "cli/output/video_format.h"

#include "core/base/numbers.h"
#include "core/os/path.h"

/* From version 7.1 ffmpeg takes the tags from the frames, and before that from the options of the output. */
#define AS_BT709 \
    "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv", \
        "-chroma_sample_location", "center"
#define TAG_FRAMES "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
#define INDEX_FIRST "-movflags", "+faststart" /* so that a browser can start before it has the whole file */

/* The palette is chosen from a grid of at most so many pixels a side. */
#define SPARSE(side) "scale='min(iw," #side ")':'min(ih," #side ")':flags=neighbor,"
#define ONE_PALETTE(sample, dither) \
    { "-vf", ("split[a][b];[a]" sample "palettegen[p];[b][p]paletteuse=dither=" dither) }
#define PALETTE_A_FRAME(sample, dither) \
    { "-vf", ("split[a][b];[a]" sample "palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=" dither) }
#define ONE_PALETTE_PIXELS 4e8 /* it needs every frame in memory */
#define GIF_FPS 50 /* a GIF counts hundredths of a second, and players stretch a delay of one hundredth to ten */

/* Ground creeps by fractions of a pixel, which the fastest preset would not follow: that is all that `good` adds to
 * it, beside finer chroma. Searching harder makes the file smaller, not the picture better. */
#define X264_FASTEST "-preset", "ultrafast", "-x264-params", "subme=1:chroma-qp-offset=-2"
#define BY_QUALITY_ALONE "-b:v", "0", "-row-mt", "1"

// clang-format off
static const VideoPixels YUV = {true, false, {"-pix_fmt", "yuv420p", AS_BT709}, {"-vf", TAG_FRAMES, AS_BT709}};
static const VideoPixels RGB = {.input = {"-pix_fmt", "rgb24"}};
static const VideoPixels RGBA = {false, true, {"-pix_fmt", "rgba"}, {"-vf", ("scale=out_color_matrix=bt709:out_range=tv," TAG_FRAMES), AS_BT709}};

/* Each has its settings for draft, good and master. */
static const VideoEncoder H264_ENCODERS[] = {
    {"libx264", {{X264_FASTEST, "-crf", "27"},
                 {X264_FASTEST, "-crf", "18"},
                 {"-preset", "medium", "-crf", "12"}}},
    {"libopenh264", {{"-qmin", "27", "-qmax", "31"},
                     {"-qmin", "18", "-qmax", "22"},
                     {"-qmin", "12", "-qmax", "14"}}},
    {0},
};
#define VP9_ENCODER \
    {"libvpx-vp9", {{BY_QUALITY_ALONE, "-crf", "40", "-deadline", "realtime", "-cpu-used", "8"}, \
                    {BY_QUALITY_ALONE, "-crf", "21", "-deadline", "realtime", "-cpu-used", "8"}, \
                    {BY_QUALITY_ALONE, "-crf", "10", "-cpu-used", "4"}}}
static const VideoEncoder WEBM_ENCODERS[] = {
    VP9_ENCODER,
    {"libsvtav1", {{"-qp", "38", "-preset", "12"},
                   {"-qp", "19", "-preset", "11"},
                   {"-qp", "10", "-preset", "8"}}},
    {"libaom-av1", {{BY_QUALITY_ALONE, "-crf", "38", "-usage", "realtime", "-cpu-used", "8"},
                    {BY_QUALITY_ALONE, "-crf", "16", "-usage", "realtime", "-cpu-used", "8"},
                    {BY_QUALITY_ALONE, "-crf", "8", "-cpu-used", "6"}}},
    {0},
};
static const VideoEncoder PRORES_ENCODERS[] = {
    {"prores_ks", {{"-profile:v", "4444", "-qscale:v", "12"},
                   {"-profile:v", "4444", "-qscale:v", "5"},
                   {"-profile:v", "4444xq", "-qscale:v", "2"}}},
    {0},
};
static const VideoEncoder VP9_ENCODERS[] = {VP9_ENCODER, {0}}; /* AV1 has no alpha in WebM */
static const VideoEncoder GIF_ENCODERS[] = {
    {"gif", {ONE_PALETTE(SPARSE(128), "none"),
             ONE_PALETTE(SPARSE(256), "bayer:bayer_scale=5"),
             PALETTE_A_FRAME("", "bayer:bayer_scale=5")}},
    {0},
};
static const VideoEncoder LONG_GIF_ENCODERS[] = {
    {"gif", {PALETTE_A_FRAME(SPARSE(128), "none"),
             PALETTE_A_FRAME(SPARSE(256), "bayer:bayer_scale=5"),
             PALETTE_A_FRAME("", "bayer:bayer_scale=5")}},
    {0},
};

static const VideoFormat FORMATS[] = {
    {".mov", "mov", PRORES_ENCODERS, &RGBA, {INDEX_FIRST, "-pix_fmt", "yuva444p10le"}, INFINITY, INFINITY},
    {".webm", "webm", VP9_ENCODERS, &RGBA, {"-pix_fmt", "yuva420p"}, INFINITY, INFINITY},
    {".mp4", "mp4", H264_ENCODERS, &YUV, {INDEX_FIRST}, INFINITY, INFINITY},
    {".mov", "mov", H264_ENCODERS, &YUV, {INDEX_FIRST}, INFINITY, INFINITY},
    {".mkv", "matroska", H264_ENCODERS, &YUV, {0}, INFINITY, INFINITY},
    {".webm", "webm", WEBM_ENCODERS, &YUV, {0}, INFINITY, INFINITY},
    {".gif", "gif", GIF_ENCODERS, &RGB, {0}, GIF_FPS, ONE_PALETTE_PIXELS},
    {".gif", "gif", LONG_GIF_ENCODERS, &RGB, {0}, GIF_FPS, INFINITY},
};
// clang-format on

const VideoFormat *video_format_of(const char *path, double pixels, bool wants_alpha) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (path_has_extension(path, FORMATS[i].extension) && pixels <= FORMATS[i].most_pixels &&
            (wants_alpha || !FORMATS[i].pixels->has_alpha))
            return &FORMATS[i];
    return NULL;
}
