#include "raster/shade/natural/forest.h"

#include "core/base/limits.h"

typedef struct {
    double height, conifer_belt; /* in metres; the belt is from the tree line down to the broadleaves */
    float bushes;
    int floor;
} Woodland;

static Woodland woodland_of(GroundKind kind) {
    switch (kind) {
    case GROUND_DESERT: return (Woodland){9, 300, 0.75f, 0x6a5d49};
    case GROUND_TEMPERATE: return (Woodland){27, 650, 0, 0x44442c};
    case GROUND_TROPICAL: return (Woodland){31, -1e4, 0, 0x363d24};
    case GROUND_ARCTIC: return (Woodland){14, 1e4, 0.15f, 0x54513a};
    default: return (Woodland){30, 1000, 0, 0x46452e};
    }
}

void forest_fit(Forest *forest, const Palette *palette, const World *world, const GroundLook *look) {
    const double metre = 1 / world->metres_per_unit, upward_metre = metre * world->terrain->exaggeration;
    const double mixed_over = 350; /* metres */
    const float when_asked = 0.7f; /* the woodland of a palette that has none */
    const Woodland kind = woodland_of(look->kind);
    const Climate *climate = climate_of(palette->woodland > 0 && palette->has_cover ? look->kind : GROUND_ALPINE);
    const bool has_own = palette->has_cover && palette->woodland > 0, is_asked = look->trees > 0;
    *forest = (Forest){.density = look->detail > 0 ? (float)value_or(look->trees, has_own) : 0,
                       .avoids_texture = !is_asked,
                       .woodland = has_own    ? palette->woodland
                                   : is_asked ? when_asked
                                              : 0,
                       .height = (float)(kind.height * metre),
                       .bushes = kind.bushes,
                       .broadleaf_line = (float)(palette->tree_line - kind.conifer_belt * upward_metre),
                       .per_mixed_height =
                           palette->has_cover ? (float)(1 / max_double(mixed_over * upward_metre, MIN_LENGTH)) : 0,
                       .conifer = color_from_srgb(climate->trees),
                       .broadleaf = color_from_srgb(climate->lowland_trees),
                       .floor = color_from_srgb(kind.floor)};
}
