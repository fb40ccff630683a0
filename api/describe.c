/* overfly.h's JSON. */
#include "api/call.h"
#include "api/scene_handle.h"
#include "core/scene_json.h"

overfly_status overfly_info_json(overfly_scene *scene, char **json, overfly_log *log) {
    Call call;
    call_begin(&call);
    monitor_enter(&scene->monitor);
    *json = scene_info_json(&scene->contents, &call.error);
    monitor_leave(&scene->monitor);
    return call_end(&call, *json != NULL, log);
}

overfly_status overfly_pose_json(const overfly_scene *scene, int frame, char **json, overfly_log *log) {
    Call call;
    call_begin(&call);
    *json = scene_check_frame(scene, frame, &call.error) ? flight_pose_json(&scene->contents.flight, frame, &call.error)
                                                         : NULL;
    return call_end(&call, *json != NULL, log);
}
