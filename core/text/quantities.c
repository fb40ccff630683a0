#include "core/text/quantities.h"

#include <math.h>
#include <stdio.h>

static double rounded(double value) {
    return floor(value + 0.5) + 0.0; /* never -0 */
}

Quantity height_in_words(double height, bool is_in_metres) {
    Quantity words;
    snprintf(words.text, sizeof words.text, "%.0f%s", rounded(height), is_in_metres ? " m" : "");
    return words;
}

double distance_unit(double longest, bool is_in_metres) {
    return is_in_metres && longest >= 2000 ? 1000 : 1;
}

Quantity distance_in_words(double distance, double longest, bool is_in_metres) {
    if (distance_unit(longest, is_in_metres) == 1) return height_in_words(distance, is_in_metres);
    Quantity words;
    snprintf(words.text, sizeof words.text, "%.1f km", distance / 1000);
    return words;
}

Quantity duration_in_words(double seconds, double longest) {
    const double whole = floor(seconds + 1e-6), minutes = floor(whole / 60);
    Quantity words;
    if (longest < 3600)
        snprintf(words.text, sizeof words.text, "%.0f:%02.0f", minutes, fmod(whole, 60));
    else
        snprintf(words.text, sizeof words.text, "%.0f:%02.0f:%02.0f", floor(minutes / 60), fmod(minutes, 60),
                 fmod(whole, 60));
    return words;
}

Quantity clock_in_words(double minutes_past_midnight) {
    const double day = 24 * 60, whole = floor(minutes_past_midnight + 1e-3), minutes = whole - day * floor(whole / day);
    Quantity words;
    snprintf(words.text, sizeof words.text, "%02.0f:%02.0f", floor(minutes / 60), fmod(minutes, 60));
    return words;
}

double round_length_above(double length) {
    double power = 1e-9;
    while (5 * power < length)
        power *= 10;
    return power >= length ? power : 2 * power >= length ? 2 * power : 5 * power;
}
