#include "core/base/portable_math.h"

#include "core/base/numbers.h"

#define LN_2 0.69314718055994530942

/* Taylor's series for sin(x) / x (from 3) or cos(x) (from 2), nested. Converged for |x| <= pi / 4. */
static double alternating_series(double x, int first_factor) {
    double sum = 1;
    for (int n = first_factor + 14; n >= first_factor; n -= 2)
        sum = 1 - sum * (x * x / (n * (n - 1)));
    return sum;
}

/* The sine of an angle advanced by whole quarter turns. The reduction is exact. */
static double shifted_sine(double angle, int quarter_turns) {
    const double within_turn = fabs(angle) < 360 ? angle : fmod(angle, 360);
    const double quarters = floor(within_turn / 90 + 0.5);
    const double x = (within_turn - 90 * quarters) * RADIANS_PER_DEGREE;
    const int quadrant = ((int)quarters + quarter_turns + 4) % 4;
    const double value = quadrant % 2 ? alternating_series(x, 2) : x * alternating_series(x, 3);
    return quadrant < 2 ? value : 0 - value;
}

double sin_degrees(double angle) {
    return shifted_sine(angle, 0);
}

double cos_degrees(double angle) {
    return shifted_sine(angle, 1);
}

double tan_degrees(double angle) {
    return sin_degrees(angle) / cos_degrees(angle);
}

/* 1 + s/3 + s^2/5 + ...: atan(x) / x for s = -x^2, and atanh(x) / x for s = x^2. Converged for |s| < 0.04. */
static double odd_reciprocal_series(double s) {
    double sum = 0;
    for (int n = 25; n >= 1; n -= 2)
        sum = 1.0 / n + s * sum;
    return sum;
}

/* For a tangent in 0..1. Halving the angle twice brings it into the series' reach. */
static double atan_degrees(double tangent) {
    if (tangent == 1) return 45;
    for (int halving = 0; halving < 2; halving++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    return 4 * tangent * odd_reciprocal_series(-tangent * tangent) / RADIANS_PER_DEGREE;
}

double atan2_degrees(double y, double x) {
    const double rise = fabs(y), run = fabs(x);
    if (rise == 0 && run == 0) return 0;
    const double acute = rise <= run ? atan_degrees(rise / run) : 90 - atan_degrees(run / rise);
    const double upper = x < 0 ? 180 - acute : acute;
    return y < 0 ? -upper : upper;
}

double portable_exp(double x) {
    x = clamp_double(x, -700, 700);
    const double doublings = floor(x / LN_2 + 0.5), rest = x - doublings * LN_2;
    double sum = 1;
    for (int n = 14; n >= 1; n--)
        sum = 1 + sum * (rest / n);
    return ldexp(sum, (int)doublings);
}

double portable_log(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071) { /* centres the mantissa on 1 */
        mantissa *= 2;
        exponent--;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    return exponent * LN_2 + 2 * ratio * odd_reciprocal_series(ratio * ratio);
}

double portable_pow(double base, double power) {
    return base > 0 ? portable_exp(power * portable_log(base)) : 0;
}
