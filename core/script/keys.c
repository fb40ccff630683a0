#include "core/script/keys.h"

#include "core/base/numbers.h"
#include "core/script/script.h"

#include <string.h>

// clang-format off
#define KEY(owner, member, kind) .name = #member, .offset = offsetof(owner, member), .type = (kind)
#define GROUP(owner, table) .keys = (table), .count = COUNT_OF(table), .size = sizeof(owner)
#define CHOICES(...) .choices = (const char *const[]){__VA_ARGS__, NULL}
#define FROM(from, to) .range = {from, to, false}
#define ABOVE(from, to) .range = {from, to, true}
#define ANY_LENGTH FROM(-MAX_LENGTH, MAX_LENGTH)
#define ANY_ANGLE FROM(-1e9, 1e9)
#define ANY_FOV FROM(MIN_FOV, MAX_FOV)
#define ANY_SPAN FROM(MIN_LENGTH, MAX_LENGTH)
#define ANY_VALUE FROM(-1e30, 1e30)
#define NO_DEFAULT .preset = (double)NAN
#define YES_OR_NO FROM(0, 1), .or_boolean = true, .preset = NOT_GIVEN
#define OF_ANY_MOVE "frames seconds ease name roll fov_y view_height appearance"
#define OF_A_CHASE "behind above blend pace heights draw "
#define ANY_TIME FROM(0, 1e9)
#define PLACES CHOICES("top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right")
#define TRACK_HEIGHTS CHOICES("ground", "recorded", "above_ground", "above_start")
#define SHOWN_FOR_A_TIME(owner) \
    {KEY(owner, from, KEY_NUMBER), "The second at which it starts to appear.", ANY_TIME}, \
    {KEY(owner, to, KEY_NUMBER), "The second by which it has gone.", ANY_TIME, NO_DEFAULT}

static const Key POINT[] = {
    {KEY(Point, x, KEY_NUMBER), "East of the south-west sample.", ANY_LENGTH, NO_DEFAULT, .needs = "z",
     .excludes = "lat easting"},
    {KEY(Point, y, KEY_NUMBER), "Height in the world, after exaggeration.", ANY_LENGTH, NO_DEFAULT,
     .excludes = "altitude above_ground"},
    {KEY(Point, z, KEY_NUMBER), "North of the south-west sample.", ANY_LENGTH, NO_DEFAULT, .needs = "x"},
    {KEY(Point, lat, KEY_NUMBER), "Latitude (WGS 84, or on another body its own).", FROM(-90, 90), NO_DEFAULT, .needs = "lon",
     .excludes = "easting"},
    {KEY(Point, lon, KEY_NUMBER), "Longitude, positive east.", FROM(-360, 360), NO_DEFAULT, .needs = "lat"},
    {KEY(Point, easting, KEY_NUMBER), "On the terrain's map.", ANY_LENGTH, NO_DEFAULT, .needs = "northing"},
    {KEY(Point, northing, KEY_NUMBER), "On the terrain's map.", ANY_LENGTH, NO_DEFAULT, .needs = "easting"},
    {KEY(Point, altitude, KEY_NUMBER), "Height before exaggeration.", FROM(-1e7, 1e7), NO_DEFAULT,
     .excludes = "above_ground"},
    {KEY(Point, above_ground, KEY_NUMBER), "Height over the ground.", ANY_LENGTH, NO_DEFAULT},
};
const KeyGroup POINT_KEYS = {GROUP(Point, POINT), .short_form = "x y z", .title = "point",
                                    .example = "[x, y, z] or {\"lat\": 46.9, \"lon\": -121.8, \"altitude\": 5000}"};

static const Key RAW[] = {
    {KEY(RawSpec, size, KEY_NUMBERS), "[columns, rows]. Left out, a square.", FROM(1, 1e9), NO_DEFAULT, .count = 2},
    {KEY(RawSpec, byte_order, KEY_CHOICE), "Of each sample.", CHOICES("little", "big")},
    {KEY(RawSpec, south_first, KEY_BOOLEAN), "Whether the first row is the south edge."},
};
static const KeyGroup RAW_KEYS = {GROUP(RawSpec, RAW), .example = "{\"size\": [1025, 513]}"};

static const Key CROP[] = {
    {KEY(CropSpec, column, KEY_WHOLE), "The first column of the file to use.", FROM(0, 2e9)},
    {KEY(CropSpec, row, KEY_WHOLE), "The first row.", FROM(0, 2e9)},
    {KEY(CropSpec, columns, KEY_WHOLE), "How many columns.", FROM(2, 2e9), .preset = NOT_GIVEN},
    {KEY(CropSpec, rows, KEY_WHOLE), "How many rows.", FROM(2, 2e9), .preset = NOT_GIVEN},
    {KEY(CropSpec, lat, KEY_NUMBERS), "[south, north].", FROM(-90, 90), NO_DEFAULT, .count = 2, .needs = "lon",
     .goes_with = "lon"},
    {KEY(CropSpec, lon, KEY_NUMBERS), "[west, east].", FROM(-360, 360), NO_DEFAULT, .count = 2, .needs = "lat"},
    {KEY(CropSpec, easting, KEY_NUMBERS), "[west, east], on the terrain's map.", ANY_LENGTH, NO_DEFAULT, .count = 2,
     .needs = "northing", .goes_with = "northing"},
    {KEY(CropSpec, northing, KEY_NUMBERS), "[south, north].", ANY_LENGTH, NO_DEFAULT, .count = 2,
     .needs = "easting"},
};
static const KeyGroup CROP_KEYS = {GROUP(CropSpec, CROP), .short_form = "column row columns rows",
                                   .example = "[column, row, columns, rows] or {\"lat\": [46, 47], \"lon\": [7, 8]}"};

static const Key GENERATE[] = {
    {KEY(GenerateSpec, seed, KEY_WHOLE), "Picks the landscape.", FROM(0, 2147483647), .preset = 1},
    {KEY(GenerateSpec, size, KEY_WHOLE), "Samples along each side.", FROM(2, 33166), .preset = 1025},
};
static const KeyGroup GENERATE_KEYS = {GROUP(GenerateSpec, GENERATE), .example = "{\"seed\": 1}"};

static const Key CURVATURE[] = {
    {KEY(CurvatureSpec, radius, KEY_NUMBER), "The planet's: by default 6371000, or that of another body's CRS.",
     FROM(1, MAX_LENGTH), NO_DEFAULT},
    {KEY(CurvatureSpec, refraction, KEY_NUMBER), "The share of the curve that light follows: by default 0.13, or 0 off the Earth.",
     FROM(-10, 1), NO_DEFAULT},
};
static const KeyGroup CURVATURE_KEYS = {GROUP(CurvatureSpec, CURVATURE), .example = "{\"radius\": 6371000, \"refraction\": 0.13}"};

static const Key TERRAIN[] = {
    {KEY(TerrainSpec, heightmap, KEY_FILES), "The file that holds the heights, a folder of tiles, or a list.",
     .excludes = "generate"},
    {KEY(TerrainSpec, generate, KEY_OPTION), "Built-in mountains, in place of a file.",
     .group = &GENERATE_KEYS, .excludes = "nodata encoding raw crs band origin world_file"},
    {KEY(TerrainSpec, cell_size, KEY_NUMBERS), "The distance between samples: one number, or [x, z].",
     FROM(MIN_LENGTH, MAX_CELL), NO_DEFAULT, .count = 2, .one_for_all = true},
    {KEY(TerrainSpec, height_range, KEY_NUMBERS), "The heights of sample value 0 and of the type's maximum.",
     ANY_LENGTH, NO_DEFAULT, .count = 2, .excludes = "height_scale height_offset encoding"},
    {KEY(TerrainSpec, height_scale, KEY_NUMBER), "height = sample x scale + offset.", ANY_LENGTH, NO_DEFAULT},
    {KEY(TerrainSpec, height_offset, KEY_NUMBER), "height = sample x scale + offset.", ANY_LENGTH, NO_DEFAULT},
    {KEY(TerrainSpec, exaggeration, KEY_NUMBER), "Multiplies heights.", FROM(0, 1e6), .preset = 1},
    {KEY(TerrainSpec, nodata, KEY_NUMBER), "The sample value that means \"missing\".",
     FROM(-DBL_MAX, DBL_MAX), NO_DEFAULT},
    {KEY(TerrainSpec, voids, KEY_CHOICE), "What to do where samples are missing.",
     CHOICES("auto", "open", "fill")},
    {KEY(TerrainSpec, hold_corners, KEY_BOOLEAN), "Whether to keep a fill from running away at the grid's corners."},
    {KEY(TerrainSpec, encoding, KEY_CHOICE), "How a colour image encodes heights.",
     CHOICES("terrain-rgb", "terrarium"), .preset = NOT_GIVEN},
    {KEY(TerrainSpec, raw, KEY_OPTION), "The layout of a file with no header.", .group = &RAW_KEYS},
    {KEY(TerrainSpec, crs, KEY_TEXT), "Overrides the file's coordinate system, as in \"EPSG:4326\"."},
    {KEY(TerrainSpec, origin, KEY_NUMBERS), "[easting, northing] of the south-west sample of a file that does not say.",
     ANY_LENGTH, NO_DEFAULT, .count = 2, .needs = "cell_size"},
    {KEY(TerrainSpec, world_file, KEY_CHOICE), "Whether an image is placed by the world file beside it.",
     CHOICES("use", "ignore"), .preset = NOT_GIVEN},
    {KEY(TerrainSpec, band, KEY_TEXT), "A band's number, or the name of a variable, table or archive member.",
     FROM(1, 999999999), .or_whole = true},
    {KEY(TerrainSpec, vertical_unit, KEY_CHOICE), "Overrides the unit of the file's heights.",
     CHOICES("m", "ft", "us-ft"), .preset = NOT_GIVEN},
    {KEY(TerrainSpec, paged, KEY_BOOLEAN), "Whether to read the file in parts even if it is within the limit of samples."},
    {KEY(TerrainSpec, crop, KEY_OPTION), "The part of the file to use.", .group = &CROP_KEYS},
    {KEY(TerrainSpec, curvature, KEY_OPTION), "Lowers what is far away, as the planet's curve does.",
     .group = &CURVATURE_KEYS, .or_boolean = true},
};
static const KeyGroup TERRAIN_KEYS = {GROUP(TerrainSpec, TERRAIN), .example = "{\"heightmap\": \"dem.png\"}"};

static const Key IMAGE[] = {
    {KEY(ImageSpec, width, KEY_WHOLE), "In pixels.", FROM(1, MAX_IMAGE_SIDE), .preset = 1280},
    {KEY(ImageSpec, height, KEY_WHOLE), "In pixels.", FROM(1, MAX_IMAGE_SIDE), .preset = 720},
    {KEY(ImageSpec, fps, KEY_NUMBER), "Frames a second.", FROM(0.001, 10000), .preset = 30},
    {KEY(ImageSpec, lod, KEY_NUMBER), "The screen error allowed, in pixels; 0 draws every triangle.", FROM(0, 100)},
    {KEY(ImageSpec, samples, KEY_WHOLE), "Samples a pixel, for smooth edges.", FROM(1, MAX_SAMPLES),
     CHOICES("1", "4", "8", "16"), .preset = NOT_GIVEN},
    {KEY(ImageSpec, geometry, KEY_CHOICE), "Whether depth and normals are of the bare terrain, or of all that is seen.",
     CHOICES("ground", "visible")},
    {KEY(ImageSpec, shutter, KEY_NUMBER), "Motion blur, as a share of a frame's time; 0.5 is usual in films.", FROM(0, 1)},
};
static const KeyGroup IMAGE_KEYS = {GROUP(ImageSpec, IMAGE), .example = "{\"width\": 1920, \"height\": 1080}"};

static const Key SUN[] = {
    {KEY(SunSpec, azimuth, KEY_NUMBER), "Where the sun stands, clockwise from north.", FROM(-360, 360),
     .preset = 315},
    {KEY(SunSpec, elevation, KEY_NUMBER), "Its angle above the horizon.", FROM(-90, 90), NO_DEFAULT},
    {KEY(SunSpec, time, KEY_TEXT), "A date, time and zone that place the sun, such as 2025-06-21T18:30-07:00.",
     .excludes = "azimuth elevation"},
};
static const KeyGroup SUN_KEYS = {GROUP(SunSpec, SUN), .example = "{\"azimuth\": 250, \"elevation\": 20}"};

static const Key STOP[] = {
    {KEY(ColorStop, height, KEY_NUMBER), "Before exaggeration.", ANY_LENGTH, .required = true},
    {KEY(ColorStop, color, KEY_COLOR), "The ground's colour at that height.", .required = true},
};
static const KeyGroup STOP_KEYS = {GROUP(ColorStop, STOP), .short_form = "height color", .example = "[1200, \"#6b8e4e\"]"};

static const Key PALETTE[] = {
    {KEY(PaletteSpec, name, KEY_CHOICE), "A built-in palette.",
     CHOICES("alpine", "desert", "atlas", "temperate", "tropical", "arctic", "barren")},
    {KEY(PaletteSpec, stops, KEY_LIST), "Your own colours by height.", .group = &STOP_KEYS, .count = 1,
     .excludes = "name tree_line snow_line"},
    {KEY(PaletteSpec, tree_line, KEY_NUMBER), "The altitude at which forest ends.", ANY_LENGTH, NO_DEFAULT},
    {KEY(PaletteSpec, snow_line, KEY_NUMBER), "The altitude at which snow starts.", ANY_LENGTH, NO_DEFAULT},
};
static const KeyGroup PALETTE_KEYS = {GROUP(PaletteSpec, PALETTE), .short_form = "name", .list_form = "stops",
                                      .example = "\"desert\""};

static const Key WATER[] = {
    {KEY(WaterSpec, level, KEY_NUMBER), "Its altitude.", FROM(-1e7, 1e7), .required = true},
    {KEY(WaterSpec, color, KEY_COLOR), "The colour of deep water.", .preset = WATER_COLOR},
    {KEY(WaterSpec, clarity, KEY_NUMBER), "The depth at which the bed is mostly lost.", ABOVE(0, 1e7), NO_DEFAULT},
    {KEY(WaterSpec, sea, KEY_WHOLE), "Whether it runs to the horizon.", YES_OR_NO},
};
static const KeyGroup WATER_KEYS = {GROUP(WaterSpec, WATER), .short_form = "level", .example = "{\"level\": 0}"};

static const Key CLOUDS[] = {
    {KEY(CloudSpec, cover, KEY_NUMBER), "How much of the sky they take; 0 or false for none.", FROM(0, 1), .preset = 0.4,
     .or_boolean = true},
    {KEY(CloudSpec, base, KEY_NUMBER), "The altitude of their undersides.", FROM(-1e7, 1e7), NO_DEFAULT},
    {KEY(CloudSpec, thickness, KEY_NUMBER), "From there to the highest tops.", FROM(MIN_LENGTH, 1e7), NO_DEFAULT},
    {KEY(CloudSpec, wind, KEY_NUMBERS), "[east, north]: how far they drift in a second.", FROM(-1e7, 1e7), .count = 2},
    {KEY(CloudSpec, seed, KEY_WHOLE), "Picks the clouds.", FROM(0, 2147483647), .preset = CLOUD_SEED},
};
static const KeyGroup CLOUD_KEYS = {GROUP(CloudSpec, CLOUDS), .short_form = "cover", .example = "{\"cover\": 0.3}"};

static const Key CONTOURS[] = {
    {KEY(ContourSpec, interval, KEY_NUMBER), "The altitude between lines.", FROM(MIN_LENGTH, 1e7), .required = true},
    {KEY(ContourSpec, major, KEY_WHOLE), "Every so many is heavier; 0 for none.", FROM(0, 1000), .preset = 5},
    {KEY(ContourSpec, width, KEY_NUMBER), "In pixels of a picture 720 high.", ABOVE(0, 100), .preset = 1},
    {KEY(ContourSpec, color, KEY_COLOR), "Of the lines.", .preset = 0x3a2414},
    {KEY(ContourSpec, opacity, KEY_NUMBER), "Of the lines.", FROM(0, 1), .preset = 0.85},
    {KEY(ContourSpec, heights, KEY_WHOLE), "Whether the heavier ones have their heights written on them.", YES_OR_NO},
};
static const KeyGroup CONTOUR_KEYS = {GROUP(ContourSpec, CONTOURS), .short_form = "interval", .example = "{\"interval\": 100}"};

static const Key RAMP_STOP[] = {
    {KEY(RampStop, value, KEY_NUMBER), "Of the data.", ANY_VALUE, .required = true},
    {KEY(RampStop, color, KEY_COLOR), "That stands for it.", .required = true},
    {KEY(RampStop, opacity, KEY_NUMBER), "Of that colour.", FROM(0, 1), .preset = 1},
};
static const KeyGroup RAMP_STOP_KEYS = {GROUP(RampStop, RAMP_STOP), .short_form = "value color", .example = "[30, \"#ffcc00\"]"};

static const Key RAMP[] = {
    {KEY(RampSpec, name, KEY_CHOICE), "A built-in ramp.", .choices = RAMP_NAMES},
    {KEY(RampSpec, stops, KEY_LIST), "Your own colours by value.", .group = &RAMP_STOP_KEYS, .count = 2, .excludes = "name"},
};
static const KeyGroup RAMP_KEYS = {GROUP(RampSpec, RAMP), .short_form = "name", .list_form = "stops", .example = "\"viridis\""};

static const Key MATERIAL[] = {
    {KEY(MaterialSpec, color, KEY_COLOR), "Of a plain material.", .preset = NOT_GIVEN, .excludes = "file"},
    {KEY(MaterialSpec, file, KEY_FILE), "A picture that tiles."},
    {KEY(MaterialSpec, size, KEY_NUMBER), "The width of that picture on the ground.", ANY_SPAN, NO_DEFAULT, .needs = "file"},
};
static const KeyGroup MATERIAL_KEYS = {GROUP(MaterialSpec, MATERIAL), .short_form = "file", .color_form = "color",
                                       .example = "\"#6b8e4e\" or {\"file\": \"rock.png\", \"size\": 8}"};

static const Key LAYER[] = {
    {KEY(LayerSpec, file, KEY_FILE), "A raster of data, polygons, a picture or a splat map.", .required = true},
    {KEY(LayerSpec, opacity, KEY_NUMBER), "By default 1, or 0.5 for polygons.", FROM(0, 1), NO_DEFAULT},
    {KEY(LayerSpec, ramp, KEY_OPTION), "The colours of data.", .group = &RAMP_KEYS},
    {KEY(LayerSpec, range, KEY_NUMBERS), "The values at the ramp's two ends.", ANY_VALUE, NO_DEFAULT, .count = 2},
    {KEY(LayerSpec, title, KEY_TEXT), "Its name in the legend."},
    {KEY(LayerSpec, color, KEY_COLOR), "Of polygons.", .preset = NOT_GIVEN, .excludes = "ramp range materials"},
    {KEY(LayerSpec, materials, KEY_LIST), "Of a splat map: one for each channel.", .group = &MATERIAL_KEYS, .count = 1,
     .excludes = "ramp range title"},
};
static const KeyGroup LAYER_KEYS = {GROUP(LayerSpec, LAYER), .short_form = "file",
                                    .example = "{\"file\": \"slope.tif\", \"ramp\": \"viridis\"}"};

static const Key TRACK[] = {
    {KEY(TrackSpec, file, KEY_FILE), "GPX, FIT, TCX, IGC, KML, GeoJSON, CSV or another file of lines.", .required = true},
    {KEY(TrackSpec, color, KEY_COLOR), "Of the line.", .preset = TRACK_COLOR},
    {KEY(TrackSpec, width, KEY_NUMBER), "In pixels of a picture 720 high.", ABOVE(0, 100), .preset = TRACK_WIDTH},
    {KEY(TrackSpec, heights, KEY_CHOICE), "Whether it lies on the ground, or what its own heights mean.", TRACK_HEIGHTS},
};
static const KeyGroup TRACK_KEYS = {GROUP(TrackSpec, TRACK), .short_form = "file", .example = "\"hike.gpx\""};

static const Key LABEL[] = {
    {KEY(LabelSpec, text, KEY_TEXT), "What it says.", .needs = "at"},
    {KEY(LabelSpec, at, KEY_OPTION), "The place that it names.", .group = &POINT_KEYS, .needs = "text"},
    {KEY(LabelSpec, file, KEY_FILE), "Named points, in GPX, GeoJSON, KML, CSV or the like.", .excludes = "text at"},
    {KEY(LabelSpec, size, KEY_NUMBER), "In pixels of a picture 720 high.", FROM(4, 200), .preset = 21},
    {KEY(LabelSpec, color, KEY_COLOR), "Of the letters.", .preset = 0xffffff},
    SHOWN_FOR_A_TIME(LabelSpec),
    {KEY(LabelSpec, within, KEY_NUMBER), "The distance from the camera by which it has gone.", ABOVE(0, MAX_LENGTH), NO_DEFAULT},
};
static const KeyGroup LABEL_KEYS = {GROUP(LabelSpec, LABEL), .short_form = "file",
                                    .example = "{\"text\": \"Summit\", \"at\": {\"x\": 9, \"z\": 4}}"};

static const Key CAPTION[] = {
    {KEY(CaptionSpec, text, KEY_TEXT), "What it says. It may hold {distance}, {altitude}, {ascent} and {time}.", .required = true},
    {KEY(CaptionSpec, place, KEY_CHOICE), "Where in the picture.", PLACES, .preset = PLACE_BOTTOM},
    SHOWN_FOR_A_TIME(CaptionSpec),
    {KEY(CaptionSpec, size, KEY_NUMBER), "In pixels of a picture whose shorter side is 720.", FROM(4, 400), .preset = 32},
    {KEY(CaptionSpec, color, KEY_COLOR), "Of the letters.", .preset = 0xffffff},
    {KEY(CaptionSpec, box, KEY_BOOLEAN), "Sets it on a box, like an inset's, to be read over anything."},
};
static const KeyGroup CAPTION_KEYS = {GROUP(CaptionSpec, CAPTION), .short_form = "text",
                                      .example = "{\"text\": \"Day 1\", \"to\": 4}"};

static const Key INSET[] = {
    {KEY(InsetSpec, kind, KEY_CHOICE), "What it shows.", CHOICES("profile", "map", "scale_bar", "compass", "legend"), .required = true},
    {KEY(InsetSpec, place, KEY_CHOICE), "Where in the picture.", PLACES, .preset = NOT_GIVEN},
    SHOWN_FOR_A_TIME(InsetSpec),
    {KEY(InsetSpec, size, KEY_NUMBER), "Its width, in pixels of a picture whose shorter side is 720.", FROM(80, 2000), NO_DEFAULT},
};
static const KeyGroup INSET_KEYS = {GROUP(InsetSpec, INSET), .short_form = "kind", .example = "\"profile\""};

static const Key APPEARANCE[] = {
    {KEY(AppearanceSpec, style, KEY_CHOICE), "How the terrain is coloured.", CHOICES("natural", "plain")},
    {KEY(AppearanceSpec, sun, KEY_GROUP), "The light.", .group = &SUN_KEYS},
    {KEY(AppearanceSpec, shadows, KEY_BOOLEAN), "Whether the terrain casts them.", .preset = 1},
    {KEY(AppearanceSpec, palette, KEY_GROUP), "The colours of the ground.", .group = &PALETTE_KEYS},
    {KEY(AppearanceSpec, detail, KEY_NUMBER), "The strength of detail finer than a cell; 0 or false for none.",
     FROM(0, 2), .preset = 1, .or_boolean = true},
    {KEY(AppearanceSpec, trees, KEY_NUMBER), "The density of standing trees; 0 or false for none.", FROM(0, 2),
     NO_DEFAULT, .or_boolean = true},
    {KEY(AppearanceSpec, haze, KEY_NUMBER), "The thickness of the air; 0 for none.", FROM(0, 1000), .preset = 1,
     .or_boolean = true},
    {KEY(AppearanceSpec, clouds, KEY_OPTION), "A layer of cumulus.", .group = &CLOUD_KEYS},
    {KEY(AppearanceSpec, mist, KEY_NUMBER), "The altitude up to which valleys are filled with it.", FROM(-1e7, 1e7), NO_DEFAULT},
    {KEY(AppearanceSpec, exposure, KEY_NUMBER), "In stops: 1 is twice as bright.", FROM(-10, 10)},
    {KEY(AppearanceSpec, edge, KEY_CHOICE), "How the terrain ends.", CHOICES("fade", "block")},
    {KEY(AppearanceSpec, background, KEY_COLOR), "What is beyond the terrain: sky, transparent or a colour.",
     CHOICES("sky", "transparent"), .preset = BACKGROUND_SKY},
    {KEY(AppearanceSpec, water, KEY_OPTION), "Floods the ground below a level.", .group = &WATER_KEYS},
    {KEY(AppearanceSpec, lakes, KEY_WHOLE), "Whether level ground between banks is drawn as water.", YES_OR_NO},
    {KEY(AppearanceSpec, texture, KEY_FILES), "A picture to drape over the ground, a folder of tiles, or a list."},
    {KEY(AppearanceSpec, layers, KEY_LIST), "Data, polygons and pictures on the ground, the lowest first.", .group = &LAYER_KEYS},
    {KEY(AppearanceSpec, contours, KEY_OPTION), "Lines of equal height.", .group = &CONTOUR_KEYS},
    {KEY(AppearanceSpec, tracks, KEY_LIST), "Lines to draw on the ground.", .group = &TRACK_KEYS},
    {KEY(AppearanceSpec, labels, KEY_LIST), "Names of places.", .group = &LABEL_KEYS},
    {KEY(AppearanceSpec, captions, KEY_LIST), "Words over the picture.", .group = &CAPTION_KEYS},
    {KEY(AppearanceSpec, insets, KEY_LIST), "Small drawings over the picture.", .group = &INSET_KEYS},
    {KEY(AppearanceSpec, font, KEY_FILES), "A TrueType or OpenType font, or a list to try in turn for each letter."},
};
static const KeyGroup APPEARANCE_KEYS = {GROUP(AppearanceSpec, APPEARANCE), .example = "{\"style\": \"plain\"}"};

static const Key SUN_CHANGE[] = {
    {KEY(SunSpec, azimuth, KEY_NUMBER), "Where the sun stands, clockwise from north.", FROM(-360, 360), NO_DEFAULT},
    {KEY(SunSpec, elevation, KEY_NUMBER), "Its angle above the horizon.", FROM(-90, 90), NO_DEFAULT},
    {KEY(SunSpec, time, KEY_TEXT), "A date, time and zone that place the sun.", .excludes = "azimuth elevation"},
};
static const KeyGroup SUN_CHANGE_KEYS = {GROUP(SunSpec, SUN_CHANGE), .example = "{\"elevation\": 20}"};

static const Key WATER_CHANGE[] = {
    {KEY(WaterSpec, level, KEY_NUMBER), "Its altitude.", FROM(-1e7, 1e7), NO_DEFAULT, .required = true},
};
static const KeyGroup WATER_CHANGE_KEYS = {GROUP(WaterSpec, WATER_CHANGE), .short_form = "level", .example = "900"};

static const Key PALETTE_CHANGE[] = {
    {KEY(PaletteSpec, snow_line, KEY_NUMBER), "The altitude at which snow starts.", ANY_LENGTH, NO_DEFAULT},
};
static const KeyGroup PALETTE_CHANGE_KEYS = {GROUP(PaletteSpec, PALETTE_CHANGE), .example = "{\"snow_line\": 1500}"};

static const Key CLOUD_CHANGE[] = {
    {KEY(CloudSpec, cover, KEY_NUMBER), "How much of the sky they take.", FROM(0, 1), NO_DEFAULT, .or_boolean = true},
};
static const KeyGroup CLOUD_CHANGE_KEYS = {GROUP(CloudSpec, CLOUD_CHANGE), .short_form = "cover", .example = "0.5"};

static const Key APPEARANCE_CHANGE[] = {
    {KEY(AppearanceChange, sun, KEY_GROUP), "The light.", .group = &SUN_CHANGE_KEYS},
    {KEY(AppearanceChange, water, KEY_GROUP), "The level of the water.", .group = &WATER_CHANGE_KEYS},
    {KEY(AppearanceChange, palette, KEY_GROUP), "The snow line.", .group = &PALETTE_CHANGE_KEYS},
    {KEY(AppearanceChange, haze, KEY_NUMBER), "The thickness of the air; 0 for none.", FROM(0, 1000), NO_DEFAULT,
     .or_boolean = true},
    {KEY(AppearanceChange, clouds, KEY_GROUP), "The cover of the clouds.", .group = &CLOUD_CHANGE_KEYS},
    {KEY(AppearanceChange, mist, KEY_NUMBER), "The altitude up to which valleys are filled with it.", FROM(-1e7, 1e7), NO_DEFAULT},
    {KEY(AppearanceChange, exposure, KEY_NUMBER), "In stops: 1 is twice as bright.", FROM(-10, 10), NO_DEFAULT},
};
const KeyGroup APPEARANCE_CHANGE_KEYS = {GROUP(AppearanceChange, APPEARANCE_CHANGE),
                                         .example = "{\"sun\": {\"elevation\": 20}}"};

static const Key INTRINSICS[] = {
    {KEY(Intrinsics, fx, KEY_NUMBER), "The focal length across, in pixels.", FROM(1, 1e7), .required = true},
    {KEY(Intrinsics, fy, KEY_NUMBER), "The focal length down.", FROM(1, 1e7), .required = true},
    {KEY(Intrinsics, cx, KEY_NUMBER), "The column that the camera looks at; the first's centre is 0.", FROM(-1e5, 1e5), .required = true},
    {KEY(Intrinsics, cy, KEY_NUMBER), "The row.", FROM(-1e5, 1e5), .required = true},
    {KEY(Intrinsics, distortion, KEY_NUMBERS), "[k1, k2, p1, p2, k3].", FROM(-1000, 1000), .count = 5},
};
const KeyGroup INTRINSICS_KEYS = {GROUP(Intrinsics, INTRINSICS),
                                  .example = "{\"fx\": 500, \"fy\": 500, \"cx\": 319.5, \"cy\": 239.5}"};

static const Key CAMERA[] = {
    {KEY(CameraSpec, position, KEY_OPTION), "Where the camera starts. Left out, it frames the terrain.",
     .group = &POINT_KEYS},
    {KEY(CameraSpec, yaw, KEY_NUMBER), "The heading, clockwise from north.", ANY_ANGLE, NO_DEFAULT},
    {KEY(CameraSpec, pitch, KEY_NUMBER), "Positive looks up.", ANY_ANGLE, NO_DEFAULT},
    {KEY(CameraSpec, roll, KEY_NUMBER), "Positive lowers the right side.", ANY_ANGLE},
    {KEY(CameraSpec, look_at, KEY_OPTION), "A point to face, in place of yaw and pitch.", .group = &POINT_KEYS,
     .excludes = "yaw pitch"},
    {KEY(CameraSpec, up, KEY_NUMBERS), "With look_at, the direction that is up in the picture.", ANY_LENGTH,
     NO_DEFAULT, .count = 3, .needs = "look_at", .excludes = "roll"},
    {KEY(CameraSpec, fov_y, KEY_NUMBER), "The vertical field of view.", ANY_FOV, .preset = 45},
    {KEY(CameraSpec, intrinsics, KEY_OPTION), "A real lens, as in OpenCV, in place of fov_y.", .group = &INTRINSICS_KEYS,
     .excludes = "fov_y"},
    {KEY(CameraSpec, projection, KEY_CHOICE), "The kind of camera.", .choices = PROJECTION_NAMES},
    {KEY(CameraSpec, view_height, KEY_NUMBER), "Orthographic: the length that the picture's height spans.", ANY_SPAN, NO_DEFAULT},
    {KEY(CameraSpec, view_width, KEY_NUMBER), "And its width, if pixels are not square.", ANY_SPAN, NO_DEFAULT,
     .needs = "view_height"},
    {KEY(CameraSpec, fov_x, KEY_NUMBER), "Cylindrical: the angle that the picture's width spans; by default 360.", FROM(1, 360), NO_DEFAULT},
    {KEY(CameraSpec, near, KEY_NUMBER), "Nothing nearer is drawn.", FROM(MIN_LENGTH, MAX_LENGTH), .preset = 1},
    {KEY(CameraSpec, far, KEY_NUMBER), "Nothing farther is drawn.", FROM(MIN_LENGTH, MAX_LENGTH), NO_DEFAULT},
    {KEY(CameraSpec, eye_height, KEY_NUMBER), "Holds the camera this far over the ground.", ABOVE(0, MAX_LENGTH), NO_DEFAULT},
    {KEY(CameraSpec, clearance, KEY_NUMBER), "The least height above the ground.", FROM(0, MAX_LENGTH), NO_DEFAULT},
    {KEY(CameraSpec, smoothing, KEY_NUMBER), "Seconds over which changes between steps are rounded off.",
     FROM(0, 3600)},
    {KEY(CameraSpec, bank, KEY_NUMBER), "Degrees of lean for each degree a second of turn.", FROM(0, 100),
     .or_boolean = true},
};
static const KeyGroup CAMERA_KEYS = {GROUP(CameraSpec, CAMERA), .example = "{\"position\": [0, 500, 0]}"};

static const Key DRAW[] = {
    {KEY(DrawSpec, color, KEY_COLOR), "Of the line.", .preset = TRACK_COLOR},
    {KEY(DrawSpec, width, KEY_NUMBER), "In pixels of a picture 720 high.", ABOVE(0, 100), .preset = TRACK_WIDTH},
};
static const KeyGroup DRAW_KEYS = {GROUP(DrawSpec, DRAW), .example = "{\"color\": \"#ffd23c\", \"width\": 5}"};

static const KeyGroup STEP_KEYS;
static const Key STEP[] = {
    {KEY(Step, walk, KEY_NUMBER), "Travels along the camera's look.", ANY_LENGTH},
    {KEY(Step, strafe, KEY_NUMBER), "Travels along the camera's right.", ANY_LENGTH},
    {KEY(Step, rise, KEY_NUMBER), "Travels along the camera's up.", ANY_LENGTH},
    {KEY(Step, climb, KEY_NUMBER), "Travels along the world's up.", ANY_LENGTH},
    {KEY(Step, yaw, KEY_NUMBER), "Turns right.", ANY_ANGLE},
    {KEY(Step, pitch, KEY_NUMBER), "Looks up.", ANY_ANGLE},
    {KEY(Step, roll, KEY_NUMBER), "Lowers the right side.", ANY_ANGLE},
    {KEY(Step, fov_y, KEY_NUMBER), "Zooms to this field of view.", ANY_FOV, NO_DEFAULT},
    {KEY(Step, view_height, KEY_NUMBER), "Zooms an orthographic camera to this length.", ANY_SPAN, NO_DEFAULT},
    {KEY(Step, fly_to, KEY_OPTION), "Moves straight to this point.", .group = &POINT_KEYS,
     .goes_with = "look_at yaw pitch " OF_ANY_MOVE},
    {KEY(Step, look_at, KEY_OPTION), "Turns to face this point; on a path or a chase, keeps facing it.", .group = &POINT_KEYS,
     .goes_with = "fly_to path follow " OF_A_CHASE OF_ANY_MOVE},
    {KEY(Step, orbit, KEY_NUMBER), "Circles by this angle, clockwise seen from above.", ANY_ANGLE, NO_DEFAULT,
     .needs = "seconds frames", .goes_with = "around climb " OF_ANY_MOVE},
    {KEY(Step, around, KEY_OPTION), "The point that an orbit circles and faces.", .group = &POINT_KEYS,
     .needs = "orbit"},
    {KEY(Step, path, KEY_LIST), "Flies a smooth curve through these points.", .group = &POINT_KEYS, .count = 1,
     .needs = "seconds frames", .goes_with = "look_at " OF_ANY_MOVE},
    {KEY(Step, follow, KEY_FILE), "Chases along the track in this file, such as GPX, FIT or GeoJSON.", .needs = "seconds frames",
     .goes_with = "look_at " OF_A_CHASE OF_ANY_MOVE},
    {KEY(Step, behind, KEY_NUMBER), "How far behind the chase camera stays.", FROM(0, MAX_LENGTH), NO_DEFAULT,
     .needs = "follow"},
    {KEY(Step, above, KEY_NUMBER), "How high above the track it stays.", ABOVE(0, MAX_LENGTH), NO_DEFAULT,
     .needs = "follow"},
    {KEY(Step, blend, KEY_NUMBER), "Seconds in which the camera flies into the chase; 0 is a cut.", ANY_TIME, .needs = "follow"},
    {KEY(Step, pace, KEY_CHOICE), "Whether the walker keeps one speed, or the track's times.", CHOICES("even", "recorded"),
     .needs = "follow"},
    {KEY(Step, heights, KEY_CHOICE), "Whether the track lies on the ground, or what its own heights mean.", TRACK_HEIGHTS,
     .needs = "follow"},
    {KEY(Step, draw, KEY_OPTION), "Draws the track growing, with a marker.", .group = &DRAW_KEYS, .or_boolean = true,
     .needs = "follow"},
    {KEY(Step, appearance, KEY_OPTION), "Values that are reached at the step's end, and then hold.",
     .group = &APPEARANCE_CHANGE_KEYS},
    {KEY(Step, poses, KEY_FILE), "Adds a frame for each line of this file of poses.", .goes_with = "name appearance"},
    {KEY(Step, frames, KEY_WHOLE), "How many frames the step adds: by default 1, and 0 is a cut.", FROM(0, MAX_FRAMES),
     .preset = NOT_GIVEN, .excludes = "seconds"},
    {KEY(Step, seconds, KEY_NUMBER), "How long the step lasts, in place of frames.", FROM(0, 1e9), NO_DEFAULT},
    {KEY(Step, ease, KEY_CHOICE), "How the step starts and ends.", CHOICES("linear", "in", "out", "in_out")},
    {KEY(Step, name, KEY_TEXT), "Names the step's last frame, as a shot."},
    {KEY(Step, repeat, KEY_WHOLE), "How many times to run the steps inside.", FROM(0, MAX_STEPS),
     .preset = NOT_GIVEN, .needs = "steps", .goes_with = "steps name appearance"},
    {KEY(Step, steps, KEY_LIST), "The steps to repeat.", .group = &STEP_KEYS, .needs = "repeat"},
};
static const KeyGroup STEP_KEYS = {GROUP(Step, STEP), .title = "step", .example = "{\"walk\": 100, \"seconds\": 2}"};

static const Key SCRIPT[] = {
    {.name = "$schema", .offset = offsetof(Script, schema), .type = KEY_TEXT, "For editors; not read."},
    {KEY(Script, version, KEY_WHOLE), "The version of the script format.", FROM(1, 1), CHOICES("1"), .preset = 1},
    {KEY(Script, terrain, KEY_GROUP), "The ground.", .group = &TERRAIN_KEYS, .required = true},
    {KEY(Script, image, KEY_GROUP), "The size and rate of the frames.", .group = &IMAGE_KEYS},
    {KEY(Script, appearance, KEY_GROUP), "Light and colour.", .group = &APPEARANCE_KEYS},
    {KEY(Script, camera, KEY_GROUP), "The starting pose and the lens.", .group = &CAMERA_KEYS},
    {KEY(Script, steps, KEY_LIST), "The flight.", .group = &STEP_KEYS},
};
const KeyGroup SCRIPT_KEYS = {GROUP(Script, SCRIPT), .example = "{\"terrain\": {\"generate\": {}}}"};
// clang-format on

const Key *key_find(const KeyGroup *group, const char *name) {
    for (const Key *key = group->keys; key < group->keys + group->count; key++)
        if (strcmp(key->name, name) == 0) return key;
    return NULL;
}

bool key_list_has(const char *list, const char *word) {
    const size_t length = strlen(word);
    while (list && *list) {
        const size_t listed = strcspn(list, " ");
        if (listed == length && memcmp(list, word, length) == 0) return true;
        list += listed + (list[listed] == ' ');
    }
    return false;
}

bool key_contradicts(const Key *key, const Key *other) {
    return other != key &&
           (key_list_has(key->excludes, other->name) || (key->goes_with && !key_list_has(key->goes_with, other->name)));
}
