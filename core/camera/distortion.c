#include "core/camera/distortion.h"

enum { K1, K2, P1, P2, K3 };

#define WIDEST_TANGENT 5.67 /* of 80 degrees */

bool distorts(const double coefficients[5]) {
    const double *c = coefficients;
    return c[K1] != 0 || c[K2] != 0 || c[P1] != 0 || c[P2] != 0 || c[K3] != 0;
}

static double radial_gain(const double c[5], double squared) {
    return 1 + squared * (c[K1] + squared * (c[K2] + squared * c[K3]));
}

/* How fast that changes with the square of the radius. */
static double radial_gain_slope(const double c[5], double squared) {
    return c[K1] + squared * (2 * c[K2] + squared * 3 * c[K3]);
}

Pair distorted(const double coefficients[5], Pair point) {
    const double *c = coefficients, x = point.x, y = point.y;
    const double squared = x * x + y * y, gain = radial_gain(c, squared);
    return (Pair){x * gain + 2 * c[P1] * x * y + c[P2] * (squared + 2 * x * x),
                  y * gain + c[P1] * (squared + 2 * y * y) + 2 * c[P2] * x * y};
}

double distortion_widest_squared(const double coefficients[5]) {
    const double growth = 1.01, least_stretch = 0.02;
    double radius = 0.01;
    while (radius < WIDEST_TANGENT) {
        const double squared = radius * growth * radius * growth;
        if (radial_gain(coefficients, squared) + 2 * squared * radial_gain_slope(coefficients, squared) < least_stretch)
            break;
        radius *= growth;
    }
    return radius * radius;
}

/* Newton's, from a point that is drawn `miss` away from where it should be. */
static Pair correction(const double c[5], Pair point, Pair miss) {
    const double x = point.x, y = point.y, squared = x * x + y * y;
    const double gain = radial_gain(c, squared), slope = radial_gain_slope(c, squared);
    const double x_by_x = gain + 2 * x * x * slope + 2 * c[P1] * y + 6 * c[P2] * x;
    const double y_by_y = gain + 2 * y * y * slope + 6 * c[P1] * y + 2 * c[P2] * x;
    const double x_by_y = 2 * x * y * slope + 2 * c[P1] * x + 2 * c[P2] * y; /* and y by x */
    const double per_area = 1 / (x_by_x * y_by_y - x_by_y * x_by_y);
    return (Pair){(x_by_y * miss.y - y_by_y * miss.x) * per_area, (x_by_y * miss.x - x_by_x * miss.y) * per_area};
}

static double squared_length(Pair step) {
    return step.x * step.x + step.y * step.y;
}

/* A step that leaves the radius, or gets no nearer, is tried again at half the length. */
bool undistort(const double coefficients[5], double widest_squared, Pair *point) {
    enum { MOST_TRIES = 60 };
    const double near_enough = 1e-22;
    const Pair wanted = *point;
    Pair best = {0, 0}, step = wanted;
    double least_miss = squared_length(wanted);
    for (int i = 0; i < MOST_TRIES && least_miss > near_enough; i++) {
        const Pair tried = {best.x + step.x, best.y + step.y}, drawn = distorted(coefficients, tried);
        const Pair miss = {drawn.x - wanted.x, drawn.y - wanted.y};
        if (squared_length(tried) <= widest_squared && squared_length(miss) < least_miss) {
            best = tried;
            least_miss = squared_length(miss);
            step = correction(coefficients, tried, miss);
        } else {
            step = (Pair){step.x / 2, step.y / 2};
        }
    }
    *point = best;
    return least_miss <= near_enough;
}
