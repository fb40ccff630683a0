#include "raster/shade/trees/boulders.h"

#include "core/base/noise.h"
#include "core/base/vec3.h"
#include "raster/shade/trees/dice.h"

enum { FACES = 26 };

/* The ball, with slices broken off it. Places are from its middle. */
typedef struct {
    Vec3 normals[FACES];
    double distances[FACES];
    uint64_t seed;
} Boulder;

static Boulder boulder_break(int seed) {
    Dice dice = {.seed = hash_add(0, (uint64_t)seed)};
    Boulder boulder = {.normals = {{0, -1, 0}}, .distances = {1.3 * BOULDER_RISE}, .seed = dice.seed};
    for (int i = 1; i < FACES; i++) {
        const double east = dice_between(&dice, -1, 1), up = dice_between(&dice, -0.25, 1);
        const double north = dice_between(&dice, -1, 1);
        const Vec3 normal = boulder.normals[i] = vec3_normalize((Vec3){east, up, north});
        const double depth = i < FACES / 3 ? dice_between(&dice, 0.62, 0.8) : dice_between(&dice, 0.76, 0.92);
        boulder.distances[i] = BOULDER_RADIUS * depth * (1 - 0.2 * normal.y * normal.y);
    }
    return boulder;
}

/* How far along a ray it enters the boulder, and leaves it. It misses if they are the wrong way round. */
typedef struct {
    double enters, leaves;
} Passage;

/* `from` is square to `way`, as seen from the middle. */
static Passage pass_through(const Boulder *boulder, Vec3 from, Vec3 way) {
    const double within = BOULDER_RADIUS * BOULDER_RADIUS - vec3_dot(from, from);
    if (within <= 0) return (Passage){1, 0};
    Passage passage = {-sqrt(within), sqrt(within)};
    for (int i = 0; i < FACES; i++) {
        const double facing = vec3_dot(boulder->normals[i], way);
        const double reach =
            (boulder->distances[i] - vec3_dot(boulder->normals[i], from)) / max_double(fabs(facing), 1e-3);
        if (facing < 0)
            passage.enters = max_double(-reach, passage.enters);
        else
            passage.leaves = min_double(reach, passage.leaves);
    }
    return passage;
}

/* Every face that is near has a say, which wears the edges round. */
static Vec3 normal_at(const Boulder *boulder, Vec3 place) {
    const double wear = 0.035, roundness = 0.5;
    Vec3 sum = vec3_scale(place, roundness);
    for (int i = 1; i < FACES; i++) {
        const double nearness = 1 - (boulder->distances[i] - vec3_dot(boulder->normals[i], place)) / wear;
        if (nearness > 0) sum = vec3_advance(sum, boulder->normals[i], nearness * nearness);
    }
    return vec3_normalize(sum);
}

static Texel texel_at(const Boulder *boulder, Vec3 place, double cover) {
    enum { OCTAVES = 4 };
    const double roughness = 0.3, mottling = 0.3;
    Vec3 normal = normal_at(boulder, place);
    double shade = 0.7;
    for (int i = 0, scale = 6; i < OCTAVES; i++, scale = scale * 5 / 2) {
        const double first = noise_gradient(boulder->seed + (uint64_t)i, scale * (place.x + 0.6 * place.z),
                                            scale * (place.y + 0.7 * place.z), 0);
        const double second = noise_gradient(~boulder->seed + (uint64_t)i, scale * (place.z - 0.6 * place.x),
                                             scale * (1.4 * place.y - 0.5 * place.x), 0);
        normal = vec3_advance(normal, (Vec3){first, second, second - first}, roughness);
        shade *= 1 + mottling * (first + second);
    }
    normal = vec3_normalize(normal);
    const double over_ground = smoothstep(-1.6 * BOULDER_RISE, 0, place.y);
    shade = cover * min_double(shade, 1) * lerp(0.4, 1, over_ground);
    return (Texel){(float)cover, (float)(shade * lerp(0.35, 1, max_double(normal.y, 0))), (float)(shade * normal.x),
                   (float)(shade * -normal.z)};
}

/* It is seen from the south, as a model is. */
void boulder_paint(Sprite *sprite, int seed, Slant slant) {
    const Boulder boulder = boulder_break(seed);
    const Vec3 way = {0, -slant.rise, slant.run}, up = {0, slant.run, slant.rise};
    const double edge = 3.0 / sprite->width; /* about the passage of a ray that is a texel within the outline */
    for (int y = 0; y < sprite->height; y++)
        for (int x = 0; x < sprite->width; x++) {
            const Vec3 aside = {BOULDER_RADIUS * ((2.0 * x + 1) / sprite->width - 1), 0, 0};
            const Vec3 from = vec3_advance(aside, up, BOULDER_RADIUS * ((2.0 * y + 1) / sprite->height - 1));
            const Passage passage = pass_through(&boulder, from, way);
            const double cover = min_double((passage.leaves - passage.enters) / edge, 1);
            if (cover > 0) sprite_set(sprite, x, y, texel_at(&boulder, vec3_advance(from, way, passage.enters), cover));
        }
}
