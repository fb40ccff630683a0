#include "cli/output/video_format.h"

#include "core/base/numbers.h"
#include "core/base/path.h"

/* ffmpeg would otherwise convert by BT.601 and say nothing, while players assume BT.709. From version 7.1 it takes
 * the tags from the frames, which setparams marks, and before that from the options. */
#define TO_YUV "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+bicubic,format=yuv420p"
#define TAG_FRAMES "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709"
#define AS_BT709 \
    "-vf", (TO_YUV "," TAG_FRAMES), "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709"
#define INDEX_FIRST "-movflags", "+faststart" /* so that a browser can start before it has the whole file */

#define ONE_PALETTE "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4"
#define PALETTE_A_FRAME "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer"
#define ONE_PALETTE_PIXELS 4e8 /* it needs every frame in memory */
#define GIF_FPS 50 /* a GIF counts hundredths of a second, and players stretch a delay of one hundredth to ten */

// clang-format off
static const VideoEncoder H264_ENCODERS[] = {
    {"libx264", {"-preset", "fast", "-crf", "18"}},
    {"libopenh264", {"-qmin", "18", "-qmax", "22"}},
    {0},
};
static const VideoEncoder WEBM_ENCODERS[] = {
    {"libvpx-vp9", {"-crf", "26", "-b:v", "0", "-cpu-used", "5", "-row-mt", "1"}},
    {"libsvtav1", {"-qp", "26", "-preset", "8"}},
    {"libaom-av1", {"-crf", "26", "-b:v", "0", "-cpu-used", "6", "-row-mt", "1"}},
    {0},
};
static const VideoEncoder GIF_ENCODERS[] = {{.name = "gif"}, {0}};

static const VideoFormat FORMATS[] = {
    {".mp4", "mp4", H264_ENCODERS, {AS_BT709, INDEX_FIRST}, false, INFINITY, INFINITY},
    {".mov", "mov", H264_ENCODERS, {AS_BT709, INDEX_FIRST}, false, INFINITY, INFINITY},
    {".mkv", "matroska", H264_ENCODERS, {AS_BT709}, false, INFINITY, INFINITY},
    {".webm", "webm", WEBM_ENCODERS, {AS_BT709}, false, INFINITY, INFINITY},
    {".gif", "gif", GIF_ENCODERS, {"-vf", ONE_PALETTE}, true, GIF_FPS, ONE_PALETTE_PIXELS},
    {".gif", "gif", GIF_ENCODERS, {"-vf", PALETTE_A_FRAME}, true, GIF_FPS, INFINITY},
};
// clang-format on

const VideoFormat *video_format_of(const char *path, double pixels) {
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (path_has_extension(path, FORMATS[i].extension) && pixels <= FORMATS[i].most_pixels) return &FORMATS[i];
    return NULL;
}
