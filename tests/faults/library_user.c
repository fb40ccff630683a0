/* Makes the library's calls that the command does not. It fails as the command does, for every_fault.py. */
#include "api/overfly.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 12, HEIGHT = 8 };

static bool print_pixel(void *context, const overfly_frame *frame) {
    return printf("%d\n", *(const unsigned char *)frame->images->color.pixels) > 0;
}

static overfly_status describe(overfly_scene *scene, overfly_log *log) {
    char *info = NULL, *pose = NULL;
    overfly_status status = overfly_info_json(scene, &info, log);
    if (status == OVERFLY_OK) status = overfly_pose_json(scene, 0, &pose, log);
    if (status == OVERFLY_OK) printf("%s%s", info, pose);
    overfly_free(info);
    overfly_free(pose);
    return status;
}

static overfly_status draw(overfly_scene *scene, overfly_log *log) {
    unsigned char rgb[HEIGHT][WIDTH][3];
    float flow[HEIGHT][WIDTH][2];
    const overfly_images images = {sizeof images, .color = {rgb, 0}, .flow = {flow, 0}};
    const overfly_options options = {sizeof options, .camera = "{\"position\": [9, 40, 0], \"pitch\": -70}",
                                     .appearance = "{\"sun\": {\"elevation\": 9}}"};
    overfly_pose poses[2] = {0};
    const overfly_sequence sequence = {sizeof sequence, .poses = poses, .count = 2, .on_frame = print_pixel};
    void *png = NULL;
    size_t size = 0;
    overfly_status status = overfly_render(scene, 0, &options, &images, log);
    if (status == OVERFLY_OK) status = overfly_encode_png(images.color, WIDTH, HEIGHT, &png, &size, log);
    if (status == OVERFLY_OK) fwrite(png, 1, size, stdout);
    overfly_free(png);
    for (int i = 0; status == OVERFLY_OK && i < 2; i++)
        status = overfly_frame_pose(scene, i, &poses[i], log);
    return status == OVERFLY_OK ? overfly_render_sequence(scene, &sequence, NULL, log) : status;
}

int main(void) {
    static const float heights[3][4] = {{1, 2, 3, 0}, {2, NAN, 4, 0}, {3, 5, 1, 0}};
    const overfly_source source = {
        sizeof source,
        .script =
            "{\"terrain\": {\"cell_size\": 9}, \"image\": {\"width\": 12, \"height\": 8}, \"steps\": [{\"yaw\": 2}],"
            "\"appearance\": {\"detail\": 0, \"edge\": \"block\"}}",
        .heights = heights[0],
        .columns = 3,
        .rows = 3,
        .heights_stride = sizeof heights[0],
        .threads = 2};
    overfly_log *log = overfly_log_new();
    overfly_scene *scene = NULL;
    overfly_status status = log ? overfly_open(&source, &scene, log) : OVERFLY_SYSTEM_FAILED;
    if (status == OVERFLY_OK) status = describe(scene, log);
    if (status == OVERFLY_OK) status = draw(scene, log);
    if (status != OVERFLY_OK) fprintf(stderr, "overfly: %s\n", log ? overfly_log_error(log) : "out of memory");
    overfly_close(scene);
    overfly_log_free(log);
    return (int)status;
}
