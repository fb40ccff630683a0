/* The sky, clouds and mist. */
#include "tests/unit/support.h"

enum { SIDE = 128, PIXELS = SIDE * SIDE, RED = 0, BLUE = 2 };

#define SMALL "'image': {'width': 128, 'height': 128, 'samples': 1, 'fps': 1}, "
#define DARK_GROUND "'palette': [[0, '#404040']], 'detail': false, 'haze': 0, 'sun': {'elevation': 90}"

/* The terrain is 16 km wide. */
#define FROM_HEIGHT(y) SMALL "'camera': {'position': [8000, " #y ", 8000], 'pitch': -90, 'fov_y': 60}, "

static Terrain wide(HeightFunction *height) {
    return terrain_of(33, 33, 500, 500, height);
}

typedef struct {
    uint8_t color[PIXELS][3], classes[PIXELS];
    float depth[PIXELS];
} Snap;

static Snap snap_of(Scene *scene, int frame) {
    Snap snap;
    const overfly_images images = {sizeof images, .color = {snap.color, 0}, .depth = {snap.depth, 0},
                                   .classes = {snap.classes, 0}};
    overfly_scene handle = {.contents = *scene, .threads = 1};
    scene_handle_start(&handle, tier_best(), (size_t)1 << 30);
    assert_int_equal(overfly_render(&handle, frame, NULL, &images, NULL), OVERFLY_OK);
    scene_handle_stop(&handle);
    scene_delete(scene);
    return snap;
}

static const uint8_t *color_at(const Snap *snap, int x, int y) {
    return snap->color[y * SIDE + x];
}

static double cloudy_share(const Snap *snap) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += snap->classes[i] == CLASS_CLOUD;
    return (double)count / PIXELS;
}

/* It rises eastward, to 3,200. */
static double slope(int column, int row) {
    return 100.0 * column;
}

static void the_sky_is_blue_at_noon_and_warm_toward_a_sunset(void **state) {
    enum { LOW = SIDE - 16 };
#define SKY \
    SMALL "'camera': {'position': [8000, 10, 8000], 'pitch': 19}, " \
          "'appearance': {'trees': 0, 'sun': {'azimuth': %d, 'elevation': %d}}"
    const Snap noon = snap_of(scene_on(wide(flat), SKY, 180, 60), 0),
               sunset = snap_of(scene_on(wide(flat), SKY, 0, 0), 0),
               night = snap_of(scene_on(wide(flat), SKY, 0, -10), 0);
    assert_true(color_at(&noon, 0, 0)[BLUE] > color_at(&noon, 0, 0)[RED] + 60);
    assert_true(color_at(&noon, 0, LOW)[RED] > color_at(&noon, 0, 0)[RED] + 60);
    assert_true(color_at(&sunset, 0, LOW)[RED] > color_at(&sunset, 0, LOW)[BLUE] + 60);
    assert_true(color_at(&night, 0, 0)[BLUE] < color_at(&noon, 0, 0)[BLUE] / 2);
}

static void more_cover_hides_more_ground_and_changes_no_depth(void **state) {
    static const double COVERS[] = {0, 0.25, 0.6, 1};
    Snap snaps[COUNT_OF(COVERS)];
    for (int i = 0; i < COUNT_OF(COVERS); i++) {
        snaps[i] = snap_of(
            scene_on(wide(flat), FROM_HEIGHT(13000) "'appearance': {" DARK_GROUND ", 'clouds': %f}", COVERS[i]), 0);
        if (i > 0) assert_true(cloudy_share(&snaps[i]) > cloudy_share(&snaps[i - 1]));
        assert_memory_equal(snaps[i].depth, snaps[0].depth, sizeof snaps[0].depth);
    }
    assert_near(cloudy_share(&snaps[0]), 0, 0);
    assert_near(cloudy_share(&snaps[3]), 1, 0.01);
}

/* With the sun overhead, the view up from the ground is the mirror image of the view down from the clouds' base. */
static void shadows_lie_under_the_clouds(void **state) {
#define HIGH_CLOUDS "'appearance': {" DARK_GROUND ", 'clouds': {'cover': 0.6, 'base': 3000, 'thickness': 300}"
    const Snap down = snap_of(scene_on(wide(flat), FROM_HEIGHT(2900) HIGH_CLOUDS "}"), 0);
    const Snap bare = snap_of(scene_on(wide(flat), FROM_HEIGHT(2900) HIGH_CLOUDS ", 'shadows': false}"), 0);
    const Snap up =
        snap_of(scene_on(wide(flat),
                         SMALL "'camera': {'position': [8000, 120, 8000], 'pitch': 90, 'fov_y': 60}, " HIGH_CLOUDS "}"),
                0);
    int agreeing = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const bool is_shaded = color_at(&down, x, y)[RED] < color_at(&bare, x, y)[RED] * 3 / 4;
            agreeing += is_shaded == (up.classes[(SIDE - 1 - y) * SIDE + x] == CLASS_CLOUD);
        }
    assert_near(cloudy_share(&up), 0.5, 0.25);
    assert_true(agreeing > 0.85 * PIXELS);
}

static void a_camera_that_goes_with_the_wind_sees_the_same_clouds(void **state) {
#define WINDY \
    FROM_HEIGHT(9000) \
    "'appearance': {" DARK_GROUND \
    ", 'clouds': {'cover': 0.5, 'wind': [900, 0], 'seed': %d}}, 'steps': [{'strafe': %d, 'frames': 2}]"
    const Snap first = snap_of(scene_on(wide(flat), WINDY, 1, 0), 0),
               stayed = snap_of(scene_on(wide(flat), WINDY, 1, 0), 2),
               followed = snap_of(scene_on(wide(flat), WINDY, 1, 1800), 2),
               other = snap_of(scene_on(wide(flat), WINDY, 2, 0), 0);
    assert_memory_equal(followed.classes, first.classes, PIXELS);
    assert_memory_not_equal(stayed.classes, first.classes, PIXELS);
    assert_memory_not_equal(other.classes, first.classes, PIXELS);
}

static void summits_stand_out_of_clouds_and_mist(void **state) {
    enum { VALLEY = 16, SUMMIT = SIDE - 16 }; /* where the ground is at about 400 and 2,600 */
#define OVER_SLOPE FROM_HEIGHT(13000) "'appearance': {" DARK_GROUND ", 'shadows': false%s}"
    const Snap clear = snap_of(scene_on(wide(slope), OVER_SLOPE, ""), 0);
    static const char *const COVERS[] = {", 'mist': 1800", ", 'clouds': {'cover': 1, 'base': 1200, 'thickness': 600}"};
    for (int i = 0; i < COUNT_OF(COVERS); i++) {
        const Snap covered = snap_of(scene_on(wide(slope), OVER_SLOPE, COVERS[i]), 0);
        for (int y = 0; y < SIDE; y++) {
            assert_true(color_at(&covered, VALLEY, y)[RED] > color_at(&clear, VALLEY, y)[RED] + 40);
            assert_memory_equal(color_at(&covered, SUMMIT, y), color_at(&clear, SUMMIT, y), 3);
        }
    }
}

static void every_tier_and_thread_count_gives_the_same_weather(void **state) {
    static const int HEIGHTS[] = {300, 1500, 2300, 6000}; /* in the mist, under the clouds, among them and above */
    for (int i = 0; i < COUNT_OF(HEIGHTS); i++) {
        Scene *scene =
            scene_on(wide(slope),
                     "'image': {'width': 90, 'height': 50}, 'camera': {'position': [1000, %d, 3000], "
                     "'look_at': [9000, 1500, 8000], 'fov_y': 25}, 'appearance': {'detail': false, 'mist': 500, "
                     "'water': 200, 'clouds': {'cover': 0.4, 'base': 2000}, 'sun': {'elevation': %d}}",
                     HEIGHTS[i], 2 + 15 * i);
        Photo first = picture_of(scene, 0, TIER_BASELINE, 1);
        for (Tier tier = TIER_BASELINE; tier <= tier_best(); tier++) {
            Photo other = picture_of(scene, 0, tier, 2 + (int)tier);
            assert_memory_equal(other.color, first.color, 90 * 50 * 3);
            picture_free(&other);
        }
        picture_free(&first);
        scene_delete(scene);
    }
}

int run_air_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_is_blue_at_noon_and_warm_toward_a_sunset),
        cmocka_unit_test(more_cover_hides_more_ground_and_changes_no_depth),
        cmocka_unit_test(shadows_lie_under_the_clouds),
        cmocka_unit_test(a_camera_that_goes_with_the_wind_sees_the_same_clouds),
        cmocka_unit_test(summits_stand_out_of_clouds_and_mist),
        cmocka_unit_test(every_tier_and_thread_count_gives_the_same_weather),
    };
    return cmocka_run_group_tests_name("air", tests, NULL, NULL);
}
