#include "core/base/portable_math.h"
#include "core/camera/matrices.h"
#include "tests/unit/support.h"

static Scene *flight_of(const char *camera, const char *steps) {
    return scene_on(terrain_of(2, 2, 1, 1, flat), "'camera': {'position': [0, 0, 0], %s}, 'steps': [%s]", camera,
                    steps);
}

static Pose last_pose(const char *camera, const char *steps) {
    Scene *scene = flight_of(camera, steps);
    const Pose pose = flight_pose(&scene->flight, scene->flight.frame_count - 1);
    scene_delete(scene);
    return pose;
}

static void positive_angles_turn_right_look_up_and_lower_the_right_side(void **state) {
    assert_vec3_near(camera_basis((Angles){0}).look, ((Vec3){0, 0, 1}), 0);
    assert_vec3_near(camera_basis((Angles){.yaw = 90}).look, ((Vec3){1, 0, 0}), 0);
    assert_vec3_near(camera_basis((Angles){.pitch = 90}).look, ((Vec3){0, 1, 0}), 0);
    assert_vec3_near(camera_basis((Angles){.roll = 90}).right, ((Vec3){0, -1, 0}), 0);
    assert_vec3_near(last_pose("'pitch': 90", "{'walk': 1, 'strafe': 2, 'rise': 3, 'climb': 4}").position,
                     ((Vec3){2, 5, -3}), 0);
}

static void circling_the_view_never_rolls_it(void **state) {
    Scene *scene =
        flight_of("", "{'repeat': 500, 'steps': [{'pitch': 17}, {'yaw': 23}, {'pitch': -17}, {'yaw': -23}]}");
    for (int frame = 0; frame < scene->flight.frame_count; frame++)
        assert_near(camera_basis(flight_pose(&scene->flight, frame).angles).right.y, 0, 0);
    assert_vec3_near(camera_basis(flight_pose(&scene->flight, 2000).angles).look, ((Vec3){0, 0, 1}), 0);
    scene_delete(scene);
}

static void walking_through_a_full_turn_closes_a_circle(void **state) {
    assert_vec3_near(last_pose("", "{'walk': 100, 'yaw': 360, 'frames': 7}").position, ((Vec3){0}), 1e-12);
    assert_vec3_near(last_pose("", "{'walk': 100, 'pitch': 360}").position, ((Vec3){0}), 1e-12);
    assert_vec3_near(last_pose("", "{'walk': 100, 'yaw': 180}").position, ((Vec3){200 / PI, 0, 0}), 1e-12);
}

static void travel_is_the_integral_of_the_turning_axes(void **state) {
    uint64_t random = 4;
    for (int trial = 0; trial < 20; trial++) {
        double v[9];
        for (int i = 0; i < 9; i++)
            v[i] = floor(random_between(&random, -400, 400));
        char camera[128], step[256];
        snprintf(camera, sizeof camera, "'yaw': %g, 'pitch': %g, 'roll': %g", v[0], v[1], v[2]);
        snprintf(step, sizeof step, "{'yaw': %g, 'pitch': %g, 'roll': %g, 'walk': %g, 'strafe': %g, 'rise': %g}", v[3],
                 v[4], v[5], v[6], v[7], v[8]);
        enum { SLICES = 20000 };
        Vec3 sum = {0};
        for (int i = 0; i < SLICES; i++) {
            const double t = (i + 0.5) / SLICES;
            const Basis axes = camera_basis((Angles){v[0] + v[3] * t, v[1] + v[4] * t, v[2] + v[5] * t});
            sum = vec3_advance(vec3_advance(vec3_advance(sum, axes.look, v[6]), axes.right, v[7]), axes.up, v[8]);
        }
        assert_vec3_near(last_pose(camera, step).position, vec3_scale(sum, 1.0 / SLICES), 1e-4);
    }
}

static void easing_shapes_progress(void **state) {
    static const struct {
        const char *name;
        double at_a_quarter;
    } eases[] = {{"linear", 0.25}, {"in", 0.0625}, {"out", 0.4375}, {"in_out", 0.15625}};
    for (int i = 0; i < COUNT_OF(eases); i++) {
        char step[128];
        snprintf(step, sizeof step, "{'walk': 1, 'fov_y': 85, 'frames': 4, 'ease': '%s'}", eases[i].name);
        Scene *scene = flight_of("", step);
        assert_near(flight_pose(&scene->flight, 1).position.z, eases[i].at_a_quarter, 0);
        assert_near(flight_pose(&scene->flight, 1).fov_y, 45 + 40 * eases[i].at_a_quarter, 0);
        assert_near(flight_pose(&scene->flight, 4).position.z, 1, 0);
        scene_delete(scene);
    }
}

static void seconds_round_without_drifting(void **state) {
    Scene *scene = flight_of("", "{'repeat': 1000, 'steps': [{'walk': 1, 'seconds': 0.05}]}");
    assert_int_equal(scene->flight.frame_count, 1 + 1500);
    assert_near(flight_pose(&scene->flight, 1500).position.z, 1000, 0);
    scene_delete(scene);
}

static void cuts_add_no_frame_and_holds_no_motion(void **state) {
    Scene *scene = flight_of("", "{'walk': 5, 'frames': 0}, {'frames': 2, 'name': 'held'}, {'walk': 1}");
    static const double expected[] = {0, 5, 5, 6};
    assert_int_equal(scene->flight.frame_count, COUNT_OF(expected));
    for (int frame = 0; frame < COUNT_OF(expected); frame++)
        assert_near(flight_pose(&scene->flight, frame).position.z, expected[frame], 0);
    assert_string_equal(flight_shot_name(&scene->flight, 2), "held");
    assert_null(flight_shot_name(&scene->flight, 3));
    scene_delete(scene);
}

static void repeated_names_are_numbered(void **state) {
    Scene *scene =
        flight_of("", "{'frames': 0, 'name': 'start'}, {'repeat': 2, 'steps': [{'frames': 3, 'name': 'lap'}]}");
    assert_string_equal(flight_shot_name(&scene->flight, 0), "start");
    assert_string_equal(flight_shot_name(&scene->flight, 3), "lap_1");
    assert_string_equal(flight_shot_name(&scene->flight, 6), "lap_2");
    scene_delete(scene);
}

static void look_at_and_up_set_the_angles(void **state) {
    const Basis tilted = camera_basis(last_pose("'look_at': [3, -4, 12], 'up': [4, 3, 0]", "").angles);
    assert_vec3_near(tilted.look, ((Vec3){3 / 13.0, -4 / 13.0, 12 / 13.0}), 1e-14);
    assert_vec3_near(tilted.up, ((Vec3){0.8, 0.6, 0}), 1e-14);

    const Angles down = last_pose("'look_at': [0, -9, 0]", "").angles;
    assert_true(down.yaw == 0 && down.pitch == -90 && down.roll == 0);
    assert_vec3_near(camera_basis(last_pose("'look_at': [0, -9, 0], 'up': [1, 0, 0]", "").angles).up, ((Vec3){1, 0, 0}),
                     0);
    assert_vec3_near(camera_basis(last_pose("'look_at': [0, 9, 0], 'up': [1, 0, 0]", "").angles).up, ((Vec3){1, 0, 0}),
                     0);
}

static void both_kinds_of_matrix_put_a_point_on_the_same_pixel(void **state) {
    const Lens lens = {640, 400, .near = 2, .far = 500};
    const Pose pose = {{10, 20, 30}, {25, -15, 8}, .fov_y = 50};
    const Basis axes = camera_basis(pose.angles);
    const double focal = 200 / tan(25 * RADIANS_PER_DEGREE), x = 320 + focal * 0.2, y = 200 - focal * 0.1;
    const Vec3 p =
        vec3_advance(vec3_advance(vec3_advance(pose.position, axes.look, 500), axes.right, 100), axes.up, 50);

    const Optics optics = optics_of(&lens, &pose, 0);
    const Matrix view = matrix_view(&pose), projection = matrix_projection(&optics, lens.near, lens.far);
    const Matrix in_view = matrix_product(&(Matrix){{{p.x, p.y, p.z, 1}}}, &view);
    const Matrix clip = matrix_product(&in_view, &projection);
    assert_near((1 + clip.m[0][0] / clip.m[0][3]) * 320, x, 1e-9);
    assert_near((1 - clip.m[0][1] / clip.m[0][3]) * 200, y, 1e-9);
    assert_near(clip.m[0][2] / clip.m[0][3], 1, 1e-12);

    const Matrix extrinsics = matrix_world_to_camera(&pose), intrinsics = matrix_intrinsics(&optics);
    const Matrix in_camera = matrix_product(&extrinsics, &(Matrix){{{p.x}, {p.z}, {p.y}, {1}}});
    const Matrix pixel = matrix_product(&intrinsics, &in_camera);
    assert_near(pixel.m[0][0] / pixel.m[2][0], x - 0.5, 1e-9);
    assert_near(pixel.m[1][0] / pixel.m[2][0], y - 0.5, 1e-9);
}

int run_flight_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positive_angles_turn_right_look_up_and_lower_the_right_side),
        cmocka_unit_test(circling_the_view_never_rolls_it),
        cmocka_unit_test(walking_through_a_full_turn_closes_a_circle),
        cmocka_unit_test(travel_is_the_integral_of_the_turning_axes),
        cmocka_unit_test(easing_shapes_progress),
        cmocka_unit_test(seconds_round_without_drifting),
        cmocka_unit_test(cuts_add_no_frame_and_holds_no_motion),
        cmocka_unit_test(repeated_names_are_numbered),
        cmocka_unit_test(look_at_and_up_set_the_angles),
        cmocka_unit_test(both_kinds_of_matrix_put_a_point_on_the_same_pixel),
    };
    return cmocka_run_group_tests_name("flight", tests, NULL, NULL);
}
