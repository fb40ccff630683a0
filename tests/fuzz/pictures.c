/* What is read from a picture or a depth map beside its pixels: chunks, segments, tags, seals, stamps and recipes. */
#include "cli/checks/recipe.h"
#include "core/image/jpeg_segments.h"
#include "core/image/orientation.h"
#include "core/image/png_chunks.h"
#include "core/image/seal.h"
#include "tests/fuzz/fuzz.h"

static void differs(void *context, const char *name, const char *before, const char *now) {
    assert(before || now);
}

static void check_depths(Bytes file) {
    for (DepthFormat format = DEPTH_PFM; format <= DEPTH_NPY; format++)
        depth_check("input", file, &(DepthHeader){format, 2, 1, 7});
    depth_has_released_tag(file, 7);
    flow_check("input", file, &(DepthHeader){.width = 2, .height = 1});
    Image flow = {0};
    Error error = {0};
    if (flow_has_signature(file)) accepted(flow_decode(file, &flow, &error), &error);
    free(flow.samples);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Bytes file = {(uint8_t *)text_of(data, size), size};
    Error error = {0};
    const ImageFormat format = image_format(data, size);
    if (format == IMAGE_PNG) accepted(png_check(file, &error), &error);
    if (format == IMAGE_JPEG) accepted(jpeg_check(file, &error), &error);
    frame_stamp_read(file, &(FrameStamp){0});
    orientation_tag_of_image(file);
    write_input("input", data, size);
    orientation_tag_of_tiff("input");
    check_depths(file);

    static Recipe recipes[2] = {{"camera=~01\nimage.width=3\n"}};
    snprintf(recipes[1].text, sizeof recipes[1].text, "%s", (const char *)file.data);
    recipe_visit_changes(&recipes[0], &recipes[1], differs, NULL);
    recipe_visit_changes(&recipes[1], &recipes[0], differs, NULL);
    seal_check(file, 7);
    free(file.data);
    return 0;
}
