/* fly_to, orbit and path, and the filters on the route. */
#include "tests/unit/support.h"

static Scene *route_of(HeightFunction *ground, int fps, const char *camera, const char *steps) {
    return scene_on(terrain_of(101, 101, 10, 10, ground), "'image': {'fps': %d}, 'camera': {%s}, 'steps': [%s]", fps,
                    camera, steps);
}

static Vec3 position_at(const Scene *scene, int frame) {
    return flight_pose(&scene->flight, frame).position;
}

static double speed_at(const Scene *scene, int frame) {
    return vec3_length(vec3_sub(position_at(scene, frame), position_at(scene, frame - 1)));
}

static void assert_faces(const Scene *scene, int frame, Vec3 target) {
    const Pose pose = flight_pose(&scene->flight, frame);
    assert_vec3_near(camera_basis(pose.angles).look, vec3_normalize(vec3_sub(target, pose.position)), 1e-9);
}

static void a_heading_from_350_to_10_passes_through_0(void **state) {
    Scene *scene = route_of(flat, 30, "'position': [0, 50, 0], 'yaw': 350",
                            "{'fly_to': [100, 50, 0], 'look_at': [117.6326980708, 50, 100], 'frames': 4}");
    assert_vec3_near(camera_basis(flight_pose(&scene->flight, 2).angles).look, ((Vec3){0, 0, 1}), 1e-9);
    assert_vec3_near(position_at(scene, 1), ((Vec3){25, 50, 0}), 0);
    assert_faces(scene, 4, (Vec3){117.6326980708, 50, 100});
    scene_delete(scene);
}

static void an_orbit_runs_clockwise_faces_its_centre_and_closes(void **state) {
    Scene *scene = route_of(flat, 30, "'position': [500, 300, 100]",
                            "{'orbit': 360, 'around': {'x': 500, 'z': 500}, 'frames': 12}");
    assert_vec3_near(position_at(scene, 3), ((Vec3){100, 300, 500}), 1e-9); /* from the south to the west */
    assert_vec3_near(position_at(scene, 12), position_at(scene, 0), 0);
    for (int frame = 0; frame <= 12; frame++)
        assert_faces(scene, frame, (Vec3){500, 0, 500});
    scene_delete(scene);
}

static void an_orbit_with_no_centre_circles_the_ground_in_view(void **state) {
    Scene *scene = route_of(flat, 30, "'position': [200, 100, 700], 'pitch': -45", "{'orbit': 180, 'frames': 2}");
    assert_near(vec3_length(vec3_sub(position_at(scene, 2), (Vec3){200, 100, 900})), 0, 8);
    scene_delete(scene);
}

static void a_path_passes_through_its_points_at_even_speed_looking_ahead(void **state) {
    static const Vec3 points[] = {{40, 120, 60}, {600, 300, 200}, {650, 280, 420}, {100, 100, 900}};
    Scene *scene = route_of(flat, 30, "'position': [0, 100, 0]",
                            "{'path': [[40, 120, 60], [600, 300, 200], [600, 300, 200], [650, 280, 420], [100, 100, "
                            "900]], 'frames': 3000}");
    double nearest[COUNT_OF(points)] = {1e9, 1e9, 1e9, 1e9};
    for (int frame = 1; frame < 3000; frame++) {
        assert_near(speed_at(scene, frame) / speed_at(scene, 1), 1, 0.001);
        const Vec3 ahead = vec3_normalize(vec3_sub(position_at(scene, frame + 1), position_at(scene, frame - 1)));
        assert_vec3_near(camera_basis(flight_pose(&scene->flight, frame).angles).look, ahead, 1e-3);
        for (int i = 0; i < COUNT_OF(points); i++)
            nearest[i] = min_double(vec3_length(vec3_sub(position_at(scene, frame + 1), points[i])), nearest[i]);
    }
    for (int i = 0; i < COUNT_OF(points); i++)
        assert_near(nearest[i], 0, speed_at(scene, 1) / 2);
    assert_vec3_near(position_at(scene, 3000), points[3], 0);
    scene_delete(scene);
}

static double wall(int column, int row) {
    return row == 50 ? 200 : 0;
}

static void clearance_rises_early_and_smoothly_and_holds(void **state) {
    Scene *scene = route_of(wall, 30, "'position': [500, 50, 0], 'clearance': 20", "{'walk': 1000, 'seconds': 10}");
    for (int frame = 1; frame < 300; frame++) {
        assert_true(flight_height_above_ground(&scene->flight, frame) >= 20 - 1e-9);
        assert_near(position_at(scene, frame + 1).y - 2 * position_at(scene, frame).y + position_at(scene, frame - 1).y,
                    0, 0.3);
    }
    assert_true(position_at(scene, 120).y > 150);
    assert_near(position_at(scene, 20).y, 50, 0);
    assert_near(position_at(scene, 300).y, 50, 0);
    scene_delete(scene);
}

static void assert_height_is_smooth(const Scene *scene) {
    for (int frame = 1; frame + 1 < scene->flight.frame_count; frame++) {
        const double around = position_at(scene, frame - 1).y + position_at(scene, frame + 1).y;
        assert_near(around, 2 * position_at(scene, frame).y, 0.3);
    }
}

/* At each speed, frame 151 is exactly over the wall's crest. */
static void clearance_does_not_pop_at_a_crest_between_its_probes(void **state) {
    for (int speed = 3; speed < 40; speed++) {
        char camera[64], step[64];
        snprintf(camera, sizeof camera, "'position': [500, 50, %d], 'clearance': 20", 500 - 151 * speed);
        snprintf(step, sizeof step, "{'walk': %d, 'seconds': 10}", 300 * speed);
        Scene *slow = route_of(wall, 30, camera, step), *fast = route_of(wall, 60, camera, step);
        assert_near(position_at(slow, 151).y, 220, 1e-9);
        assert_height_is_smooth(slow);
        for (int frame = 0; frame <= 300; frame++)
            assert_vec3_near(position_at(slow, frame), position_at(fast, 2 * frame), 0);
        scene_delete(slow);
        scene_delete(fast);
    }
}

static void clearance_does_not_pop_where_the_route_turns_back_within_a_tick(void **state) {
    Scene *scene = route_of(wall, 30, "'position': [500, 50, 0], 'clearance': 20",
                            "{'walk': 500, 'frames': 151}, {'walk': -500, 'frames': 149}");
    assert_near(position_at(scene, 151).y, 220, 1e-9);
    assert_height_is_smooth(scene);
    scene_delete(scene);
}

static void smoothing_rounds_corners_but_not_ends_or_cuts(void **state) {
    Scene *scene = route_of(
        flat, 30, "'position': [0, 50, 0], 'smoothing': 2",
        "{'walk': 300, 'seconds': 3}, {'strafe': 300, 'seconds': 3}, {'climb': 500, 'frames': 0}, {'seconds': 1}");
    for (int frame = 1; frame < 180; frame++) {
        const Vec3 around = vec3_add(position_at(scene, frame - 1), position_at(scene, frame + 1));
        assert_vec3_near(around, vec3_scale(position_at(scene, frame), 2), 0.25); /* the bare corner gives 4.7 */
    }
    assert_vec3_near(position_at(scene, 30), ((Vec3){0, 50, 100}), 1e-9);
    assert_vec3_near(position_at(scene, 180), ((Vec3){300, 50, 300}), 1e-9);
    assert_vec3_near(position_at(scene, 181), ((Vec3){300, 550, 300}), 1e-9);
    scene_delete(scene);
}

static void bank_leans_into_a_turn_but_not_a_pan(void **state) {
    Scene *scene = route_of(
        flat, 30, "'position': [0, 50, 0], 'bank': 0.5",
        "{'walk': 500, 'yaw': 50, 'seconds': 5}, {'walk': 500, 'yaw': -50, 'seconds': 5}, {'yaw': 90, 'seconds': 5}");
    assert_near(flight_pose(&scene->flight, 75).angles.roll, 5, 0.05);
    assert_near(flight_pose(&scene->flight, 225).angles.roll, -5, 0.05);
    assert_near(flight_pose(&scene->flight, 400).angles.roll, 0, 0);
    scene_delete(scene);
}

static void thirty_and_sixty_fps_give_the_same_poses(void **state) {
    const char *camera = "'position': [100, 30, 100], 'smoothing': 1.3, 'bank': true, 'clearance': 25";
    const char *steps =
        "{'walk': 300, 'yaw': 40, 'seconds': 2, 'ease': 'in'}, {'orbit': 90, 'around': [500, 0, 500], 'seconds': 3},"
        "{'path': [[500, 20, 800], [900, 60, 300]], 'seconds': 4}, {'fly_to': [500, 10, 500], 'fov_y': 70, 'seconds': "
        "1}";
    Scene *slow = route_of(hills, 30, camera, steps), *fast = route_of(hills, 60, camera, steps);
    for (int frame = 0; frame <= 300; frame++) {
        const Pose a = flight_pose(&slow->flight, frame), b = flight_pose(&fast->flight, 2 * frame);
        assert_memory_equal(&a, &b, sizeof a);
    }
    scene_delete(slow);
    scene_delete(fast);
}

int run_route_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heading_from_350_to_10_passes_through_0),
        cmocka_unit_test(an_orbit_runs_clockwise_faces_its_centre_and_closes),
        cmocka_unit_test(an_orbit_with_no_centre_circles_the_ground_in_view),
        cmocka_unit_test(a_path_passes_through_its_points_at_even_speed_looking_ahead),
        cmocka_unit_test(clearance_rises_early_and_smoothly_and_holds),
        cmocka_unit_test(clearance_does_not_pop_at_a_crest_between_its_probes),
        cmocka_unit_test(clearance_does_not_pop_where_the_route_turns_back_within_a_tick),
        cmocka_unit_test(smoothing_rounds_corners_but_not_ends_or_cuts),
        cmocka_unit_test(bank_leans_into_a_turn_but_not_a_pan),
        cmocka_unit_test(thirty_and_sixty_fps_give_the_same_poses),
    };
    return cmocka_run_group_tests_name("route", tests, NULL, NULL);
}
