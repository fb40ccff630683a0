/* Functions that give the same bits on every machine. Those of libm do not, so these are built from
 * + - * / and sqrt, which IEEE 754 fixes. They are good to a few units in the last place. */
#pragma once

#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE (PI / 180)

/* Exact at multiples of 90 degrees. */
double sin_degrees(double angle);
double cos_degrees(double angle);
double tan_degrees(double angle);

/* In -180..180, and 0 at the origin. */
double atan2_degrees(double y, double x);

double portable_exp(double x);
double portable_log(double x);                  /* x > 0 */
double portable_pow(double base, double power); /* 0 unless base > 0 */
