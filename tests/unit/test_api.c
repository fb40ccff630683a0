/* The library, as a program sees it through overfly.h. */
#include "tests/unit/support.h"

#include <fenv.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum { WIDTH = 37, HEIGHT = 23, FRAMES = 12, THREADS = 4, COLUMNS = 21, ROWS = 17 };

#define IMAGE "\"image\": {\"width\": 37, \"height\": 23}"
static const char FLIGHT[] = "{\"terrain\": {\"generate\": {\"size\": 33}}, " IMAGE ","
                             "\"camera\": {\"position\": [15000.1, 5000, -2000], \"pitch\": -15.3},"
                             "\"steps\": [{\"walk\": 4000, \"yaw\": 20, \"frames\": 11}]}";

typedef struct {
    float depth[HEIGHT][WIDTH];
    uint8_t color[HEIGHT][WIDTH][3], normal[HEIGHT][WIDTH][3], classes[HEIGHT][WIDTH];
} Picture;

static overfly_scene *open_source(const overfly_source *source) {
    overfly_scene *scene;
    assert_int_equal(overfly_open(source, &scene, NULL), OVERFLY_OK);
    return scene;
}

static overfly_scene *open_flight(void) {
    return open_source(&(overfly_source){sizeof(overfly_source), .script = FLIGHT, .threads = THREADS});
}

static overfly_status try_to_draw(overfly_scene *scene, int frame, const overfly_options *options, Picture *picture,
                                  overfly_log *log) {
    const overfly_images images = {sizeof images, .color = {picture->color, 0}, .depth = {picture->depth, 0},
                                   .normal = {picture->normal, 0}, .classes = {picture->classes, 0}};
    return overfly_render(scene, frame, options, &images, log);
}

static Picture draw(overfly_scene *scene, int frame, const overfly_options *options) {
    Picture picture;
    assert_int_equal(try_to_draw(scene, frame, options, &picture, NULL), OVERFLY_OK);
    return picture;
}

static void assert_same(Picture actual, Picture expected) {
    assert_true(isfinite(expected.depth[HEIGHT / 2][WIDTH / 2]));
    assert_memory_equal(actual.color, expected.color, sizeof actual.color);
    assert_memory_equal(actual.depth, expected.depth, sizeof actual.depth);
    assert_memory_equal(actual.normal, expected.normal, sizeof actual.normal);
    assert_memory_equal(actual.classes, expected.classes, sizeof actual.classes);
}

static void assert_refused(overfly_status status, const overfly_log *log, const char *words) {
    assert_int_equal(status, OVERFLY_BAD_INPUT);
    if (!strstr(overfly_log_error(log), words)) fail_msg("\"%s\" lacks \"%s\"", overfly_log_error(log), words);
}

/* ---- Buffers and structs ---- */

enum { STRIDE = 160, UNTOUCHED = 0xa5 };

/* With a spare row at each end. */
typedef struct {
    _Alignas(float) uint8_t rows[HEIGHT + 2][STRIDE];
} Canvas;

static overfly_buffer buffer_in(Canvas *canvas, int direction) {
    memset(canvas, UNTOUCHED, sizeof *canvas);
    return (overfly_buffer){canvas->rows[direction > 0 ? 1 : HEIGHT], direction * STRIDE};
}

static void assert_canvas_holds(const Canvas *canvas, int direction, const void *packed, size_t row_size) {
    Canvas expected;
    uint8_t *top = buffer_in(&expected, direction).pixels;
    for (int y = 0; y < HEIGHT; y++)
        memcpy(top + y * direction * STRIDE, (const uint8_t *)packed + (size_t)y * row_size, row_size);
    assert_memory_equal(canvas, &expected, sizeof expected);
}

static void strides_go_either_way_and_leave_the_gaps(void **state) {
    overfly_scene *scene = open_flight();
    for (int plain = 0; plain <= 1; plain++)
        for (int direction = -1; direction <= 1; direction += 2) {
            const overfly_options options = {sizeof options, .plain = plain, .samples = plain ? 1 : 4};
            const Picture packed = draw(scene, 3, &options);
            Canvas color, depth, normal, classes;
            const overfly_images images = {sizeof images, buffer_in(&color, direction), buffer_in(&depth, direction),
                                           buffer_in(&normal, direction), .classes = buffer_in(&classes, direction)};
            assert_int_equal(overfly_render(scene, 3, &options, &images, NULL), OVERFLY_OK);
            assert_canvas_holds(&color, direction, packed.color, sizeof packed.color[0]);
            assert_canvas_holds(&depth, direction, packed.depth, sizeof packed.depth[0]);
            assert_canvas_holds(&normal, direction, packed.normal, sizeof packed.normal[0]);
            assert_canvas_holds(&classes, direction, packed.classes, sizeof packed.classes[0]);
        }
    overfly_close(scene);
}

static void buffers_that_cannot_hold_a_pass_are_refused(void **state) {
    overfly_scene *scene = open_flight();
    overfly_log *log = overfly_log_new();
    Canvas canvas;
    overfly_images images = {.struct_size = sizeof images};
    assert_refused(overfly_render(scene, 0, NULL, &images, log), log, "no pass");
    images.depth = (overfly_buffer){&canvas, 4 * WIDTH - 4};
    assert_refused(overfly_render(scene, 0, NULL, &images, log), log, "stride of depth");
    images.depth.stride = 4 * WIDTH + 1;
    assert_refused(overfly_render(scene, 0, NULL, &images, log), log, "multiples of 4");
    overfly_log_free(log);
    overfly_close(scene);
}

static void structs_may_be_older_or_newer(void **state) {
    overfly_scene *scene = open_flight();
    overfly_log *log = overfly_log_new();
    const overfly_options plain = {sizeof plain, .plain = true};
    Picture picture;

    const overfly_options older = {offsetof(overfly_options, pose), .plain = true, .camera = "past its end"};
    assert_same(draw(scene, 0, &older), draw(scene, 0, &plain));

    struct {
        overfly_options known;
        double added;
    } newer = {{sizeof newer, .plain = true}, 0};
    assert_same(draw(scene, 0, &newer.known), draw(scene, 0, &plain));
    newer.added = 1;
    assert_refused(try_to_draw(scene, 0, &newer.known, &picture, log), log, "newer than this library");

    assert_refused(try_to_draw(scene, 0, &(overfly_options){0}, &picture, log), log, "sizeof(overfly_options)");
    overfly_log_free(log);
    overfly_close(scene);
}

static Picture draw_heights(const float *heights, size_t stride, const char *override) {
    const overfly_source source = {
        sizeof source,          .script = "{\"terrain\": {\"cell_size\": 30, \"voids\": \"fill\"}, " IMAGE "}",
        .overrides = &override, .override_count = 1,
        .heights = heights,     .columns = COLUMNS,
        .rows = ROWS,           .heights_stride = stride};
    overfly_scene *scene = open_source(&source);
    const Picture picture = draw(scene, 0, NULL);
    overfly_close(scene);
    return picture;
}

static void borrowed_heights_are_never_changed(void **state) {
    static const char *const overrides[] = {"terrain.exaggeration=1", "terrain.exaggeration=3"};
    for (int voids = 0; voids <= 1; voids++)
        for (int i = 0; i < 2; i++) {
            float heights[ROWS][COLUMNS], before[ROWS][COLUMNS], spaced[ROWS][COLUMNS + 3] = {0};
            for (int row = 0; row < ROWS; row++)
                for (int column = 0; column < COLUMNS; column++)
                    heights[row][column] = spaced[row][column] =
                        voids && row == 5 && column == 7 ? NAN : (float)hills(column, row);
            memcpy(before, heights, sizeof before);
            assert_same(draw_heights((float *)spaced, sizeof spaced[0], overrides[i]),
                        draw_heights((float *)heights, 0, overrides[i]));
            assert_memory_equal(heights, before, sizeof before);
        }
}

/* ---- Sequences ---- */

/* Callbacks only record, because cmocka's assertions belong to its own thread. */
typedef struct {
    atomic_int drawn, asked;
    int delivered, stop_at;
    overfly_frame frames[FRAMES];
    uint8_t colors[FRAMES][HEIGHT][WIDTH][3];
} Record;

static bool count_drawn(void *context, const overfly_frame *frame) {
    ((Record *)context)->drawn++;
    return true;
}

static bool record_frame(void *context, const overfly_frame *frame) {
    Record *record = context;
    record->frames[record->delivered] = *frame;
    memcpy(record->colors[record->delivered], frame->images->color.pixels, sizeof record->colors[0]);
    return ++record->delivered != record->stop_at;
}

static bool cancel_third_time(void *context) {
    return ++((Record *)context)->asked >= 3;
}

static void a_sequence_comes_in_order_with_its_progress(void **state) {
    overfly_scene *scene = open_flight();
    const int numbers[] = {7, 0, 11, 7, 3, 2, 1, 9}, count = 8;
    Record record = {0};
    const overfly_sequence sequence = {sizeof sequence,         .frames = numbers,        .count = count,
                                       .on_drawn = count_drawn, .on_frame = record_frame, .context = &record};
    assert_int_equal(overfly_render_sequence(scene, &sequence, NULL, NULL), OVERFLY_OK);
    assert_int_equal(record.drawn, count);
    assert_int_equal(record.delivered, count);
    for (int i = 0; i < count; i++) {
        const overfly_frame *frame = &record.frames[i];
        assert_true(frame->number == numbers[i] && frame->index == i && frame->count == count);
        assert_true(frame->width == WIDTH && frame->height == HEIGHT);
        const Picture still = draw(scene, numbers[i], NULL);
        assert_memory_equal(record.colors[i], still.color, sizeof still.color);
        assert_same(draw(scene, 0, &(overfly_options){sizeof(overfly_options), .pose = &frame->pose}), still);
    }
    overfly_close(scene);
}

static void a_sequence_can_be_cancelled_and_run_again(void **state) {
    overfly_scene *scene = open_flight();
    Record record = {.stop_at = 3};
    overfly_sequence sequence = {sizeof sequence, .on_frame = record_frame, .context = &record};
    assert_int_equal(overfly_render_sequence(scene, &sequence, NULL, NULL), OVERFLY_CANCELLED);
    assert_int_equal(record.delivered, 3);

    record.delivered = record.stop_at = 0;
    assert_int_equal(overfly_render_sequence(scene, &sequence, NULL, NULL), OVERFLY_OK);
    assert_int_equal(record.delivered, FRAMES);

    record.delivered = 0;
    sequence.is_cancelled = cancel_third_time;
    assert_int_equal(overfly_render_sequence(scene, &sequence, NULL, NULL), OVERFLY_CANCELLED);
    assert_in_range(record.delivered, 0, 2);
    overfly_close(scene);
}

typedef struct {
    atomic_int reports, ends;
    atomic_bool goes_on;
} Waiting;

static bool note_progress(void *context, const overfly_progress *progress) {
    Waiting *waiting = context;
    if (!progress->stage) waiting->ends++;
    if (progress->stage && progress->share <= 1 && progress->seconds >= 0) waiting->reports++;
    return waiting->goes_on;
}

/* Makes the first bake last until it has been reported. */
static bool hold_up_work(void *context) {
    const Waiting *waiting = context;
    while (waiting->reports == 0)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    return false;
}

static void a_long_wait_is_reported_and_can_be_cancelled(void **state) {
    overfly_scene *fresh = open_flight();
    const Picture expected = draw(fresh, 0, NULL);
    overfly_close(fresh);
    for (int goes_on = 0; goes_on < 2; goes_on++) {
        overfly_scene *scene = open_flight();
        Waiting waiting = {.goes_on = goes_on};
        const overfly_options options = {sizeof options, .on_progress = note_progress, .progress_context = &waiting};
        const overfly_sequence sequence = {sizeof sequence, .is_cancelled = hold_up_work, .context = &waiting};
        assert_int_equal(overfly_render_sequence(scene, &sequence, &options, NULL),
                         goes_on ? OVERFLY_OK : OVERFLY_CANCELLED);
        assert_true(waiting.ends > 0);
        assert_same(draw(scene, 0, NULL), expected);
        overfly_close(scene);
    }
}

/* ---- The host ---- */

static void errors_and_warnings_are_values(void **state) {
    overfly_log *log = overfly_log_new();
    overfly_scene *scene = open_flight(), *failed = scene;
    const overfly_source misspelt = {sizeof misspelt, .script = "{\"terrain\": {\"cell_sise\": 1}}"};
    assert_refused(overfly_open(&misspelt, &failed, log), log, "cell_sise");
    assert_null(failed);
    assert_int_equal(overfly_open(&misspelt, &failed, NULL), OVERFLY_BAD_INPUT);

    Picture picture;
    assert_refused(try_to_draw(scene, FRAMES, NULL, &picture, log), log, "no frame 12");
    const overfly_options underground = {sizeof underground, .camera = "{\"position\": [15000, -100, 15000]}"};
    assert_int_equal(try_to_draw(scene, 0, &underground, &picture, log), OVERFLY_OK);
    assert_string_equal(overfly_log_error(log), "");
    assert_int_equal(overfly_log_warning_count(log), 1);
    assert_non_null(strstr(overfly_log_warning(log, 0), "ground"));
    assert_null(overfly_log_warning(log, 1));

    assert_int_equal(try_to_draw(scene, 0, NULL, &picture, log), OVERFLY_OK);
    assert_int_equal(overfly_log_warning_count(log), 0);
    overfly_log_free(log);
    overfly_close(scene);
}

typedef struct {
    overfly_scene *shared; /* NULL to open a scene of its own */
    int frame;
    bool ok;
    Picture picture;
} Errand;

static void *run_errand(void *context) {
    Errand *errand = context;
    const overfly_source source = {sizeof source, .script = FLIGHT, .threads = 2};
    overfly_scene *scene = errand->shared;
    if (!scene && overfly_open(&source, &scene, NULL) != OVERFLY_OK) return NULL;
    char sun[64], *info = NULL;
    snprintf(sun, sizeof sun, "{\"sun\": {\"azimuth\": %d}}", 60 * (errand->frame / 2));
    const overfly_options options = {sizeof options, .appearance = sun, .plain = errand->frame == 1};
    errand->ok = try_to_draw(scene, errand->frame, &options, &errand->picture, NULL) == OVERFLY_OK &&
                 overfly_info_json(scene, &info, NULL) == OVERFLY_OK;
    overfly_free(info);
    if (!errand->shared) overfly_close(scene);
    return NULL;
}

static void threads_may_share_a_scene_or_have_their_own(void **state) {
    overfly_scene *shared = open_flight(), *reference = open_flight();
    Errand errands[FRAMES];
    pthread_t threads[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        errands[i] = (Errand){.shared = i % 3 ? shared : NULL, .frame = i};
        assert_int_equal(pthread_create(&threads[i], NULL, run_errand, &errands[i]), 0);
    }
    for (int i = 0; i < FRAMES; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < FRAMES; i++) {
        Errand alone = {.shared = reference, .frame = i};
        run_errand(&alone);
        assert_true(errands[i].ok && alone.ok);
        assert_same(errands[i].picture, alone.picture);
    }
    overfly_close(shared);
    overfly_close(reference);
}

static void the_rounding_mode_changes_nothing_and_is_kept(void **state) {
    Errand nearest = {.frame = 5};
    run_errand(&nearest);
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < 3; i++) {
        Errand rounded = {.frame = 5};
        fesetround(modes[i]);
        run_errand(&rounded);
        const int afterwards = fegetround();
        fesetround(FE_TONEAREST);
        assert_int_equal(afterwards, modes[i]);
        assert_true(rounded.ok && nearest.ok);
        assert_same(rounded.picture, nearest.picture);
    }
}

int run_api_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strides_go_either_way_and_leave_the_gaps),
        cmocka_unit_test(buffers_that_cannot_hold_a_pass_are_refused),
        cmocka_unit_test(structs_may_be_older_or_newer),
        cmocka_unit_test(borrowed_heights_are_never_changed),
        cmocka_unit_test(a_sequence_comes_in_order_with_its_progress),
        cmocka_unit_test(a_sequence_can_be_cancelled_and_run_again),
        cmocka_unit_test(a_long_wait_is_reported_and_can_be_cancelled),
        cmocka_unit_test(errors_and_warnings_are_values),
        cmocka_unit_test(threads_may_share_a_scene_or_have_their_own),
        cmocka_unit_test(the_rounding_mode_changes_nothing_and_is_kept),
    };
    return cmocka_run_group_tests_name("api", tests, NULL, NULL);
}
