#include "raster/shade/natural/octaves.h"

#include "core/base/cglm.h"
#include "core/base/numbers.h"
#include "core/base/portable_math.h"

#define SKEW 0.36602540378 /* (sqrt 3 - 1) / 2 takes equilateral triangles to half squares */
#define HEIGHT_SHARE 0.25  /* how fast the noise changes upward, against sideways */

/* In degrees. They share no factor with a turn or with the lattice, so that no two octaves line up. */
enum { FIRST_TURN = 23, TURN_PER_OCTAVE = 67, TILT_PER_OCTAVE = 131 };

static Octave octave_make(int number, double wavelength, double cell) {
    const double turn = FIRST_TURN + TURN_PER_OCTAVE * number, tilt = TILT_PER_OCTAVE * number;
    const double cosine = cos_degrees(turn), sine = sin_degrees(turn);
    const Vec3 u = {cosine, HEIGHT_SHARE * sin_degrees(tilt), sine},
               v = {-sine, HEIGHT_SHARE * cos_degrees(tilt), cosine};
    /* Relief that the grid could have held, and does not, is not there: it fades from 3 cells to 9. */
    const double below_grid = clamp_double((9 - wavelength / cell) / 6, 0, 1);
    Octave octave = {
        .per_blur = (float)(1 / wavelength), .relief = (float)below_grid, .cosine = (float)cosine, .sine = (float)sine};
    for (int i = 0; i < 2; i++) {
        octave.axes[i] = vec3_scale(vec3_advance(i ? v : u, vec3_add(u, v), SKEW), 1 / wavelength);
        vec3_to_floats(octave.axes[i], octave.to_lattice[i]);
    }
    return octave;
}

void octaves_fill(Octave *octaves, int count, double wavelength, double ratio, double cell) {
    for (int i = 0; i < count; i++, wavelength /= ratio)
        octaves[i] = octave_make(i, wavelength, cell);
}

void octaves_place(const Octave *octaves, int count, Vec3 origin, LatticePlace *places) {
    enum { STAGGER = 1013 }; /* so that the octaves do not share their hashes at the world's origin */
    const double period = 0x1p30;
    for (int number = 0; number < count; number++)
        for (int i = 0; i < 2; i++) {
            const double at = vec3_dot(octaves[number].axes[i], origin), whole = floor(at);
            places[number].whole[i] = (int32_t)(whole - period * floor(whole / period)) + STAGGER * number;
            places[number].rest[i] = (float)(at - whole);
        }
}
