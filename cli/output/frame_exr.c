#include "cli/output/frame_exr.h"

#include "core/image/exr_writer.h"
#include "raster/model/color.h"

static const struct {
    Pass pass;
    int count;
    const char *names[3];
} LAYERS[] = {
    {PASS_COLOR, 3, {"R", "G", "B"}}, {PASS_ALPHA, 1, {"A"}},
    {PASS_DEPTH, 1, {"depth.Z"}},     {PASS_NORMAL_VECTOR, 3, {"normal.X", "normal.Y", "normal.Z"}},
    {PASS_CLASS, 1, {"class"}},       {PASS_FLOW, 2, {"flow.X", "flow.Y"}},
};

typedef struct {
    const overfly_frame *frame;
    float light[256]; /* of each byte of sRGB */
} Layering;

static bool is_of_bytes(Pass pass) {
    return pass == PASS_COLOR || pass == PASS_ALPHA || pass == PASS_CLASS;
}

/* EXR's colours are multiplied by their alpha. */
static float value_of(const Layering *job, Pass pass, size_t pixel, size_t index) {
    const overfly_images *images = job->frame->images;
    const void *samples = images_get(images, pass).pixels;
    if (!is_of_bytes(pass)) return ((const float *)samples)[index];
    const uint8_t byte = ((const uint8_t *)samples)[index];
    const float alpha = images->alpha.pixels ? (float)((const uint8_t *)images->alpha.pixels)[pixel] / 255 : 1;
    return pass == PASS_COLOR ? job->light[byte] * alpha : pass == PASS_ALPHA ? alpha : (float)byte;
}

static void fill_row(const void *context, int row, float *values) {
    const Layering *job = context;
    const overfly_frame *frame = job->frame;
    for (size_t pixel = grid_size(frame->width, row); pixel < grid_size(frame->width, row + 1); pixel++)
        for (int i = 0; i < COUNT_OF(LAYERS); i++) {
            const size_t count = images_get(frame->images, LAYERS[i].pass).pixels ? (size_t)LAYERS[i].count : 0;
            for (size_t channel = 0; channel < count; channel++)
                *values++ = value_of(job, LAYERS[i].pass, pixel, count * pixel + channel);
        }
}

bool frame_encode_exr(const overfly_frame *frame, const char *comment, Bytes *exr, Error *error) {
    Layering job = {.frame = frame};
    for (int byte = 0; byte < COUNT_OF(job.light); byte++)
        job.light[byte] = srgb_to_linear(byte);
    ExrSource source = {frame->width, frame->height, .comment = comment, .fill_row = fill_row, .context = &job};
    for (int i = 0; i < COUNT_OF(LAYERS); i++)
        for (int channel = 0; images_get(frame->images, LAYERS[i].pass).pixels && channel < LAYERS[i].count; channel++)
            source.channels[source.channel_count++] =
                (ExrChannel){LAYERS[i].names[channel], is_of_bytes(LAYERS[i].pass)};
    return exr_encode(&source, exr, error);
}
