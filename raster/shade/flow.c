#include "raster/shade/flow.h"

#include "core/camera/optics.h"

#include <string.h>

void flow_fill(const Frame *frame, double bend, Region region) {
    const Camera *camera = &frame->camera;
    const Optics now = optics_of(&camera->lens, &camera->pose, bend);
    const Optics next = camera->next_pose ? optics_of(&camera->lens, camera->next_pose, bend) : now;
    const bool wraps = optics_wraps(&now);
    for (int y = region.top; y < region.top + region.height; y++) {
        const float *depths = target_row(frame->targets[PASS_DEPTH], y);
        float *flow = (float *)target_row(frame->targets[PASS_FLOW], y) + 2 * region.left;
        memset(flow, 0, 2 * (size_t)region.width * sizeof *flow);
        for (int x = region.left; camera->next_pose && x < region.left + region.width; x++, flow += 2) {
            const Vec3 to = optics_next_pixel(&now, &next, (Pair){x, y}, depths[x]);
            const Pair moved = {wraps ? remainder(to.x - x, now.width) : to.x - x, to.y - y};
            const bool is_known = fabs(moved.x) + fabs(moved.y) < UNKNOWN_FLOW / 10;
            flow[0] = is_known ? (float)moved.x : UNKNOWN_FLOW;
            flow[1] = is_known ? (float)moved.y : UNKNOWN_FLOW;
        }
    }
}
