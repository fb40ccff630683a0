#include "raster/shade/natural/climates.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"

// clang-format off
static const Climate ALPINE = {
    .soil = {{{-4, 0x4f5b38}, {-2, 0x475534}, {-0.2, 0x445131}, {0.4, 0x4e5438}, {1, 0x595745}, {1.6, 0x5e5b54}}},
    .rock = {{{-1, 0x5f615b}, {0.5, 0x62625e}, {2, 0x575757}}},
    .straw = 0x70694e, .earth = 0x5f594d, .stain = 0x655a4e, .lichen = 0x84886a, .bush = 0x35432a,
    .trees = 0x2a3723, .lowland_trees = 0x34452b,
    .woodland = 0.8f, .rock_slope = 1,
    .traits = {.dryness = 0.25f, .sward = 0.95f, .bushes = 0.3f, .stones = 0.4f, .furrows = 1, .layering = 0.32f,
               .lichen = 0.6f, .high_rock = 1},
};

static const Climate TEMPERATE = {
    .soil = {{{-4, 0x4e6238}, {-1.5, 0x495c35}, {0, 0x495536}, {0.8, 0x575a44}, {1.6, 0x696859}}},
    .rock = {{{-2, 0x7c7a71}, {1, 0x747470}}},
    .straw = 0x777150, .earth = 0x555045, .stain = 0x6c6557, .lichen = 0x838d6b, .bush = 0x364a29,
    .trees = 0x2b3b25, .lowland_trees = 0x354a29,
    .woodland = 1, .rock_slope = 1.2f, .line_shift = -400, .fitted_lift = 0.5f,
    .traits = {.dryness = 0.18f, .sward = 1.15f, .bushes = 0.2f, .stones = 0.2f, .furrows = 0.5f,
               .layering = 0.15f, .lichen = 0.9f, .high_rock = 0.9f},
};

static const Climate TROPICAL = {
    .soil = {{{-4, 0x486033}, {-1.5, 0x425931}, {0, 0x4b5536}, {0.8, 0x5e5b43}, {1.6, 0x625b52}}},
    .rock = {{{-2, 0x55524a}, {1, 0x5e5a55}}},
    .straw = 0x686c44, .earth = 0x615040, .stain = 0x5f5144, .lichen = 0x56683a, .bush = 0x2c4822,
    .trees = 0x274022, .lowland_trees = 0x2a4721,
    .woodland = 1.15f, .rock_slope = 1.7f, .fitted_lift = 0.8f,
    .traits = {.dryness = 0.15f, .sward = 1.15f, .bushes = 0.8f, .stones = 0.08f, .furrows = 1.3f,
               .layering = 0.15f, .lichen = 1, .high_rock = 1},
};

static const Climate ARCTIC = {
    .soil = {{{-1, 0x52573a}, {0.2, 0x5b5940}, {0.8, 0x5e574a}, {1.5, 0x5c5955}}},
    .rock = {{{0, 0x5c5a58}, {2, 0x525254}}},
    .straw = 0x645c48, .earth = 0x58534c, .stain = 0x65574b, .lichen = 0x8b8d78, .bush = 0x4b4730,
    .trees = 0x2a3723, .lowland_trees = 0x2a3723,
    .rock_slope = 0.95f, .line_shift = -200, .fitted_lift = -0.27f,
    .traits = {.dryness = 0.35f, .sward = 0.75f, .bushes = 0.15f, .stones = 0.75f, .furrows = 0.9f, .layering = 0.3f,
               .lichen = 1, .high_rock = 0.8f},
};

/* Its beds are in the order of the Colorado Plateau's: schist, green shale, red limestone and shale, pale sandstone. */
static const Climate DESERT = {
    .soil = {{{0.05, 0x6c6052}, {0.22, 0x746b56}, {0.3, 0x776a55}, {0.42, 0x7c624d}, {0.56, 0x7d5d49}, {0.66, 0x807159},
              {0.85, 0x776f56}}},
    .rock = {{{0.04, 0x4c423b}, {0.16, 0x57483f}, {0.22, 0x6e5c4b}, {0.26, 0x786e59}, {0.31, 0x856c55},
              {0.37, 0x89634a}, {0.43, 0x7c5742}, {0.5, 0x87644c}, {0.58, 0x7c503b}, {0.61, 0xa39277},
              {0.66, 0x8a7c64}, {0.72, 0x9c907a}, {0.9, 0x938973}}},
    .straw = 0x887d5f, .earth = 0x82705a, .stain = 0x665043, .lichen = 0x4c413a, .bush = 0x4a4e3c,
    .trees = 0x3d462f, .lowland_trees = 0x3d462f,
    .is_dry = true, .woodland = 0.5f, .rock_slope = 0.85f,
    .traits = {.dryness = 0.3f, .sward = 0.12f, .bushes = 0.75f, .stones = 0.55f, .furrows = 1, .layering = 1,
               .lichen = 0.3f},
};

/* Dark plains and paler highlands. */
static const Climate BARREN = {
    .soil = {{{0.1, 0x4b4a48}, {0.35, 0x575552}, {0.8, 0x625f5a}}},
    .rock = {{{0, 0x5f5d5a}, {1, 0x6c6a65}}},
    .straw = 0x6c6a66, .earth = 0x666462, .stain = 0x575553, .lichen = 0x686665, .bush = 0x686665,
    .is_dry = true, .rock_slope = 1.35f,
    .traits = {.stones = 0.35f, .craters = 1, .furrows = 0.15f},
};
// clang-format on

const Climate *climate_of(GroundKind kind) {
    static const Climate *const climates[GROUND_TINTS + 1] = {
        [GROUND_ALPINE] = &ALPINE, [GROUND_TEMPERATE] = &TEMPERATE, [GROUND_TROPICAL] = &TROPICAL,
        [GROUND_ARCTIC] = &ARCTIC, [GROUND_DESERT] = &DESERT,       [GROUND_BARREN] = &BARREN};
    return climates[kind];
}

Lines climate_lines(double latitude, double valleys) {
    static const struct {
        double latitude;
        Lines lines; /* over valleys at sea level */
    } ZONES[] = {{0, {3500, 4600}},  {28, {3350, 4650}}, {38, {2750, 3450}}, {45, {1750, 2250}},
                 {50, {1400, 1850}}, {60, {750, 1300}},  {70, {100, 750}},   {90, {-900, -200}}};
    const double lift_per_valley = 0.32, most_lift = 900, colder_south = 1.15;
    const double at = min_double(latitude < 0 ? -latitude * colder_south : latitude, 90);
    int i = 1;
    while (i < COUNT_OF(ZONES) - 1 && ZONES[i].latitude < at)
        i++;
    const Lines warmer = ZONES[i - 1].lines, colder = ZONES[i].lines;
    const double t = (at - ZONES[i - 1].latitude) / (ZONES[i].latitude - ZONES[i - 1].latitude);
    const double lift = clamp_double(lift_per_valley * valleys, 0, most_lift);
    return (Lines){lerp(warmer.trees, colder.trees, t) + lift, lerp(warmer.snow, colder.snow, t) + lift};
}
