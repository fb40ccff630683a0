#include "core/starter/regions.h"

/* In degrees. */
typedef struct {
    double south, north, west, east;
} Box;

static bool box_holds(Box box, Pair lon_lat) {
    return lon_lat.y >= box.south && lon_lat.y <= box.north && lon_lat.x >= box.west && lon_lat.x <= box.east;
}

typedef enum { SCRUB, SAND, TUNDRA, ICE, FOREST } Cover;

typedef struct {
    const char *name;
    Box box;
    Cover cover;
    double green_above; /* mountains catch rain: a terrain with much ground above this is not dry; 0 if none do */
} Region;

// clang-format off
/* The first that holds a place counts. */
static const Region REGIONS[] = {
    {"the Colorado Plateau",        {34.8,  40.3, -114,   -108.3}, SCRUB, 2900},
    {"the Mojave Desert",           {34.3,  37.4, -118,   -114},   SCRUB, 3000},
    {"the Great Basin",             {37.4,  43.5, -119.3, -112},   SCRUB, 2800},
    {"the Sonoran Desert",          {27,    34.8, -116.6, -109},   SCRUB, 2300},
    {"Baja California",             {22.8,  32,   -116.6, -109.4}, SCRUB, 0},
    {"the Chihuahuan Desert",       {29.5,  35.6, -109,   -102},   SCRUB, 2600},
    {"the Chihuahuan Desert",       {23,    29.5, -106,   -101},   SCRUB, 2600},
    {"the Peruvian desert",         {-12,   -5,   -81.5,  -78.6},  SAND,  2500},
    {"the Peruvian desert",         {-18,   -13.5, -77,   -73.5},  SAND,  3500},
    {"the Atacama",                 {-29,   -16,  -73.5,  -68.7},  SAND,  0},
    {"the dry Andes",               {-33,   -17,  -70.8,  -66},    SAND,  0},
    {"the Patagonian steppe",       {-51,   -33,  -69.8,  -65.5},  SCRUB, 0},
    {"the Sahara",                  {16,    30.8, -17.2,  35},     SAND,  0},
    {"the Sahara",                  {30.8,  34,   -4.5,   25},     SAND,  0},
    {"the Sahel",                   {13,    16,   -16,    36.5},   SCRUB, 0},
    {"the Canary Islands",          {27.6,  29.5, -16.8,  -13.3},  SCRUB, 0},
    {"the Horn of Africa",          {3,     15,   40.2,   51.5},   SCRUB, 2200},
    {"the Namib",                   {-29,   -15,  11.5,   16.3},   SAND,  0},
    {"the Kalahari and the Karoo",  {-33,   -19,  16.3,   25},     SCRUB, 0},
    {"the Arabian deserts",         {12.5,  32,   35,     60},     SAND,  0},
    {"the Syrian Desert",           {32,    36.8, 36.5,   46},     SAND,  0},
    {"the Iranian plateau",         {25,    35.8, 46,     70},     SCRUB, 0},
    {"the Thar Desert",             {24,    30,   70,     74.5},   SCRUB, 0},
    {"the Central Asian deserts",   {37.3,  47,   51.5,   68},     SCRUB, 2500},
    {"Tibet",                       {31,    36.5, 78.8,   96},     SAND,  0},
    {"Tibet",                       {28.9,  31,   83.5,   92},     SAND,  0},
    {"the Taklamakan",              {36.5,  41.6, 76,     90},     SAND,  4000},
    {"the Gobi",                    {36.5,  46,   90,     112},    SAND,  3800},
    {"the Australian outback",      {-32,   -19,  117,    145},    SCRUB, 0},
    {"the Australian outback",      {-29,   -20,  113,    117},    SCRUB, 0},
    {"Antarctica",                  {-90,   -60,  -180,   180},    ICE,    0},
    {"the Greenland ice sheet",     {66,    80,   -48,    -35},    ICE,    0},
    {"Greenland",                   {59.5,  84,   -60,    -25},    TUNDRA, 0},
    {"Iceland",                     {63,    67,   -25,    -13},    TUNDRA, 0},
    {"the Faroe Islands",           {61,    63,   -8,     -6},     TUNDRA, 0},
    {"the Canadian Arctic",         {59,    84,   -102,   -60},    TUNDRA, 0},
    {"the Aleutians",               {51,    56,   -180,   -160},   TUNDRA, 0},
    {"the Southern Ocean",          {-60,   -48,  -62,    160},    TUNDRA, 0},
    {"Scandinavia",                 {60,    70,   4,      41},     FOREST, 0},
};

/* Dry land below the sea, with a floor under the beds of its lakes. */
static const struct {
    Box box;
    double floor;
    enum { LAKES, SALT_PANS } level_ground;
} DEPRESSIONS[] = {
    {{35.5,  37.2,  -117.6, -116.3}, -120, SALT_PANS}, /* Death Valley */
    {{32,    34,    -116.5, -115},   -120, LAKES},     /* the Salton Sink */
    {{18.2,  18.7,  -72,    -71.2},  -80,  LAKES},     /* Lake Enriquillo */
    {{-50,   -49,   -69,    -68},    -130, LAKES},     /* Laguna del Carbón */
    {{-43,   -39.7, -66,    -65.2},  -100, SALT_PANS}, /* Bajo del Gualicho */
    {{50.7,  53.3,  3.3,    7.2},    -60,  LAKES},     /* the polders, whose channels are deep */
    {{50.7,  51.3,  6.2,    6.9},    -350, LAKES},     /* the Rhineland's mines */
    {{33.3,  34.6,  5.7,    8.8},    -60,  SALT_PANS}, /* the chotts */
    {{28.5,  30.6,  24.3,   29.5},   -160, SALT_PANS}, /* Qattara */
    {{29,    29.7,  30,     31.2},   -70,  LAKES},     /* the Faiyum */
    {{30.3,  33.1,  35,     35.9},   -800, LAKES},     /* the Dead Sea and the Jordan */
    {{11.3,  14.8,  39.8,   42.6},   -200, LAKES},     /* the Danakil and Lake Assal */
    {{36,    50,    44.5,   58.5},   -160, LAKES},     /* the Caspian's shores */
    {{42.2,  43.2,  88.3,   90.3},   -180, SALT_PANS}, /* Turpan */
    {{-30,   -27.5, 136.3,  138.5},  -40,  SALT_PANS}, /* Lake Eyre */
};
// clang-format on

double region_lowest_land(Pair lon_lat) {
    const double drained_marsh = -12;
    double lowest = drained_marsh;
    for (int i = 0; i < COUNT_OF(DEPRESSIONS); i++)
        if (box_holds(DEPRESSIONS[i].box, lon_lat)) lowest = min_double(DEPRESSIONS[i].floor, lowest);
    return lowest;
}

bool region_has_salt_pans(Pair lon_lat) {
    for (int i = 0; i < COUNT_OF(DEPRESSIONS); i++)
        if (DEPRESSIONS[i].level_ground == SALT_PANS && box_holds(DEPRESSIONS[i].box, lon_lat)) return true;
    return false;
}

static Landscape landscape(const char *palette, const char *reason) {
    return (Landscape){palette, reason, NAN, NAN};
}

/* In dry air, snow lies higher than anywhere else. */
static Landscape desert(const Region *region, double latitude, double summit) {
    const double highest_snow = 5900, highest_up_to = 30, fall_per_degree = 130, above_any_ground = 9000;
    const double snow_line = floor(highest_snow - fall_per_degree * max_double(fabs(latitude) - highest_up_to, 0));
    return (Landscape){"desert", region->name, .tree_line = region->cover == SAND ? above_any_ground : NAN,
                       .snow_line = summit > snow_line ? snow_line : NAN};
}

static Landscape of_region(const Region *region, double latitude, double summit) {
    const double below_any_ground = -500;
    if (region->cover == ICE) return (Landscape){"arctic", region->name, NAN, .snow_line = below_any_ground};
    if (region->cover == TUNDRA) return landscape("arctic", region->name);
    if (region->cover == FOREST) return landscape("alpine", region->name);
    return desert(region, latitude, summit);
}

static Landscape of_latitude(double latitude, double summit) {
    const double tropics = 23.5, broadleaf_limit = 58, tree_limit = 67.5, highest_hills = 2100;
    if (fabs(latitude) < tropics) return landscape("tropical", "the tropics");
    if (fabs(latitude) > tree_limit) return landscape("arctic", "the far north");
    if (fabs(latitude) > broadleaf_limit) return landscape("alpine", "the northern forests");
    return summit < highest_hills ? landscape("temperate", "low country in middle latitudes")
                                  : landscape("alpine", "high country in middle latitudes");
}

/* The alpine palette would put snow on the least hill, when it has no latitude to go by. */
static Landscape of_nowhere(double relief) {
    const double least_mountains = 400;
    return relief < least_mountains ? landscape("temperate", "low hills in no known place")
                                    : landscape("alpine", "mountains in no known place");
}

Landscape region_landscape(const Overview *overview) {
    const double most_ground = 0.85;
    const double summit = overview_altitude(overview, overview->terrain->max_height);
    if (overview->is_off_earth) return landscape("barren", "another body than the Earth");
    if (!overview->is_on_earth) return of_nowhere(summit - overview_altitude(overview, overview->terrain->min_height));
    const double uplands = overview_altitude_over(overview, most_ground);
    for (const Region *region = REGIONS; region < REGIONS + COUNT_OF(REGIONS); region++)
        if (box_holds(region->box, overview->lon_lat) && (region->green_above == 0 || uplands < region->green_above))
            return of_region(region, overview->lon_lat.y, summit);
    return of_latitude(overview->lon_lat.y, summit);
}
