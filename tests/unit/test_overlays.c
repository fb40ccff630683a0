/* Tracks, painted on white over depths that the tests make up; and the places of labels. */
#include "core/base/portable_math.h"
#include "raster/overlay/ground_line.h"
#include "raster/overlay/placards.h"
#include "raster/renderer.h"
#include "tests/unit/support.h"

/* The view is straight down, so that the place (x, 0, -y) is seen at the pixel (x, y). Neither side is whole blocks. */
enum { WIDTH = 90, HEIGHT = 62, PLANE_WIDTH = 92, PLANE_ROWS = 64, ALTITUDE = 1000, MOST_POINTS = 2001 };
enum { LINE_WIDTH = 4, WHITE = 255, CASED = 152 /* 0.45 of the way from white to the casing's red */ };

typedef struct {
    View view;
    LinePoint points[MOST_POINTS];
    GroundLine path;
    LineLook line;
    int ridge_from; /* from this column on, something stands halfway to the eye */
    int piece_count;
    uint8_t rgb[HEIGHT][WIDTH][3];
} Paper;

static int paper_new(void **state) {
    Paper *paper = *state = calloc(1, sizeof *paper);
    if (!paper) return 1;
    const float focal = ALTITUDE * SUBPIXELS;
    paper->view = (View){.width = WIDTH,
                         .height = HEIGHT,
                         .eye = {WIDTH / 2.0, ALTITUDE, -HEIGHT / 2.0},
                         .cell_x = 1,
                         .to_clip = {{focal, 0, 0}, {0, 0, -focal}, {0, -1, 0}},
                         .near = 1,
                         .far = INFINITY,
                         .pixel_angle = 1.0f / ALTITUDE};
    paper->path.points = paper->points;
    paper->line = (LineLook){.path = &paper->path, .progress = 1, .width = LINE_WIDTH, .color = 0x0000ff};
    paper->ridge_from = WIDTH;
    return 0;
}

static int paper_delete(void **state) {
    free(*state);
    return 0;
}

static void add_point(Paper *paper, double x, double y, double height, double progress) {
    const int index = paper->path.count++;
    paper->points[index] = (LinePoint){{x, height, -y}, progress, index > 0};
}

static void paint(Paper *paper, Tier tier, int band_rows) {
    Tracks tracks;
    Error error;
    const OverlayLook look = {.lines = &paper->line, .line_count = 1, .scale = 1};
    assert_ok(tracks_project(&tracks, &look, &paper->view, &(Solids){0}, &error), &error);
    paper->piece_count = tracks.pieces.count;
    memset(paper->rgb, WHITE, sizeof paper->rgb);
    for (int top = 0; top < HEIGHT; top += band_rows) {
        float q[PLANE_WIDTH * PLANE_ROWS];
        const DepthPlane plane = {q, PLANE_WIDTH, band_rows, .top = top};
        for (int y = 0; y < band_rows; y++)
            for (int x = 0; x < PLANE_WIDTH; x++)
                q[depth_index(&plane, x, y)] = (x < paper->ridge_from ? 1.0f : 2.0f) / ALTITUDE;
        const ShadeJob job = {.view = &paper->view, .planes = &plane, .plane_count = 1};
        assert_ok(tier_kernels(tier)->paint_tracks(&tracks, &job, (Target){paper->rgb, sizeof *paper->rgb}, &error),
                  &error);
    }
    tracks_free(&tracks);
}

/* Across a level line at y = 30. */
static void assert_cross_section(const Paper *paper, int x) {
    static const int reds[] = {WHITE, CASED, 0, 0, 0, 0, CASED, WHITE};
    for (int i = 0; i < COUNT_OF(reds); i++)
        assert_int_equal(paper->rgb[26 + i][x][0], reds[i]);
}

static void a_straight_line_of_many_points_is_one_piece_from_edge_to_edge(void **state) {
    Paper *paper = *state;
    for (int i = 0; i < MOST_POINTS; i++)
        add_point(paper, i / 10.0 - 50, 30, 0, 0);
    paint(paper, tier_best(), PLANE_ROWS);
    assert_in_range(paper->piece_count, 1, 2); /* the way out of the picture may be another */
    for (int x = 0; x < WIDTH; x++)
        assert_cross_section(paper, x);
}

static void paint_is_not_doubled_where_a_line_goes_over_itself(void **state) {
    Paper *paper = *state;
    for (int i = 0; i < 100; i++)
        add_point(paper, i % 2 ? 80 - i / 4.0 : 10, 30, 0, 0);
    paint(paper, tier_best(), PLANE_ROWS);
    for (int x = 10; x < 79; x++)
        assert_cross_section(paper, x);
}

static void a_curve_keeps_its_shape(void **state) {
    enum { RADIUS = 25 };
    Paper *paper = *state;
    for (int i = 0; i < MOST_POINTS; i++)
        add_point(paper, 45 + RADIUS * cos(i / 300.0), 31 + RADIUS * sin(i / 300.0), 0, 0);
    paint(paper, tier_best(), PLANE_ROWS);
    assert_in_range(paper->piece_count, 20, 50);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const double off = fabs(hypot(x + 0.5 - 45, y + 0.5 - 31) - RADIUS), shape_error = 0.21;
            if (off < 1.5 - shape_error) assert_int_equal(paper->rgb[y][x][0], 0);
            if (off > 3.5 + shape_error) assert_int_equal(paper->rgb[y][x][0], WHITE);
        }
}

static void a_ridge_hides_what_is_behind_it_and_no_more(void **state) {
    Paper *paper = *state;
    paper->ridge_from = 30;
    add_point(paper, 0, 30, 0, 0);
    add_point(paper, 50, 30, 0, 0);
    add_point(paper, 45 + 6 * 0.4, 31 - 0.4, 0.6 * ALTITUDE, 0); /* seen at (51, 30), in front of the ridge */
    add_point(paper, 45 + 35 * 0.4, 31 - 0.4, 0.6 * ALTITUDE, 0);
    paint(paper, tier_best(), PLANE_ROWS);
    assert_cross_section(paper, 29);
    for (int x = 30; x < 47; x++)
        assert_int_equal(paper->rgb[30][x][0], WHITE);
    for (int x = 52; x < 79; x++)
        assert_cross_section(paper, x);
}

static void a_line_from_behind_the_eye_is_cut_there(void **state) {
    Paper *paper = *state;
    add_point(paper, 50, 31, 2 * ALTITUDE, 0);
    add_point(paper, 50, 31, 0, 0);
    paint(paper, tier_best(), PLANE_ROWS);
    for (int x = 0; x < WIDTH; x++)
        if (x < 46 || x >= 50) assert_int_equal(paper->rgb[30][x][0], x < 46 ? WHITE : 0);
}

static void a_line_stops_at_its_progress_and_a_lone_point_is_a_dot(void **state) {
    Paper *paper = *state;
    add_point(paper, 45, 10, 0, 0);
    add_point(paper, 0, 30, 0, 0);
    paper->points[1].joins_last = false;
    add_point(paper, 80, 30, 0, 1);
    paper->line.progress = 0.5;
    paint(paper, tier_best(), PLANE_ROWS);
    assert_int_equal(paper->rgb[10][45][0], 0);
    assert_int_equal(paper->rgb[20][22][0], WHITE);
    assert_cross_section(paper, 39);
    assert_int_equal(paper->rgb[30][43][0], WHITE);
}

static void no_pixel_depends_on_the_bands_or_the_tier(void **state) {
    Paper *paper = *state;
    uint64_t seed = 1;
    for (int i = 0; i < 40; i++) {
        const double x = random_between(&seed, -20, 110), y = random_between(&seed, -20, 80);
        add_point(paper, x, y, random_between(&seed, -200, 700), i / 40.0);
    }
    paper->line = (LineLook){&paper->path, .progress = 0.91, .has_marker = true, .width = 1.7, .color = 0x40a0e0};
    paper->ridge_from = 61;
    paint(paper, TIER_BASELINE, PLANE_ROWS);
    uint8_t first[sizeof paper->rgb];
    memcpy(first, paper->rgb, sizeof first);
    for (Tier tier = 0; tier <= tier_best(); tier++)
        for (int rows = BLOCK_SIDE; rows <= PLANE_ROWS; rows *= 2) {
            paint(paper, tier, rows);
            assert_memory_equal(paper->rgb, first, sizeof first);
        }
}

static Placard fit(const PlacardLayout *layout, double x, double y) {
    return placard_fit(layout, (Pair){x, y}, (Pair){120, 20});
}

static void crowded_placards_rise_and_none_overlaps_or_leaves_the_picture(void **state) {
    Placard placed[6];
    PlacardLayout layout = {{1280, 720}, 1, .placed = placed};
    for (int i = 0; i < COUNT_OF(placed); i++) {
        const Placard placard = fit(&layout, 40 + 3 * i, 500 - 2 * i);
        assert_near(placard.opacity, 1, 0);
        assert_true(placard.box.left > 0);
        for (int j = 0; j < layout.count; j++)
            assert_true(box_gap(placard.box, placed[j].box) > 0);
        placard_keep(&layout, placard);
    }
}

/* What shows of a placard that moves or changes at a stroke must be faint. */
static void a_placard_never_jumps_or_blinks_as_its_foot_moves(void **state) {
    Placard placed[1];
    PlacardLayout layout = {{400, 300}, 1, .placed = placed};
    placard_keep(&layout, fit(&layout, 200, 150));
    for (int way = 0; way < 360; way += 15) {
        Placard before = fit(&layout, 200, 150);
        for (int step = 1; step < 1200; step++) {
            const Placard now = fit(&layout, 200 + step * sin_degrees(way) / 4, 150 + step * cos_degrees(way) / 4);
            assert_true(fabs(now.opacity - before.opacity) < 0.1);
            assert_true(fabs(now.box.top - before.box.top) * now.opacity < 2);
            if (now.opacity > 0) assert_true(now.box.top >= 0 && now.box.right <= 400 && now.box.bottom <= 300);
            before = now;
        }
        assert_near(before.opacity, 0, 0);
    }
}

#define ON_A_SHEET(test) cmocka_unit_test_setup_teardown(test, paper_new, paper_delete)

int run_overlay_tests(void) {
    const struct CMUnitTest tests[] = {
        ON_A_SHEET(a_straight_line_of_many_points_is_one_piece_from_edge_to_edge),
        ON_A_SHEET(paint_is_not_doubled_where_a_line_goes_over_itself),
        ON_A_SHEET(a_curve_keeps_its_shape),
        ON_A_SHEET(a_ridge_hides_what_is_behind_it_and_no_more),
        ON_A_SHEET(a_line_from_behind_the_eye_is_cut_there),
        ON_A_SHEET(a_line_stops_at_its_progress_and_a_lone_point_is_a_dot),
        ON_A_SHEET(no_pixel_depends_on_the_bands_or_the_tier),
        cmocka_unit_test(crowded_placards_rise_and_none_overlaps_or_leaves_the_picture),
        cmocka_unit_test(a_placard_never_jumps_or_blinks_as_its_foot_moves),
    };
    return cmocka_run_group_tests_name("overlays", tests, NULL, NULL);
}
