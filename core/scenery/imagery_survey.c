#include "core/scenery/imagery_survey.h"

#include "core/base/numbers.h"

#include <stdlib.h>

enum { CLIPPED_PERCENT = 1 }; /* of the values, at each end */

/* A picture that is this bright fills 16 bits: it was made to be seen, and its black is 0. Landsat's snow is 44,000. */
#define FINISHED_WHITE 52000.0f
#define HIGHEST_BLACK 0.8f /* as a share of white, so that the noise of an even picture is not stretched */
#define FILL_BELOW 0.05f   /* black above this share of white cannot fade to zero, even in a shadow */

static int rising(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float brightest(const ImagerySurvey *survey, int pixel) {
    return max_float(survey->values[0][pixel], max_float(survey->values[1][pixel], survey->values[2][pixel]));
}

/* Sensors add an offset (7273 for Landsat, 1000 for Sentinel-2) and the air adds haze, so black is seldom 0. All
 * channels share the levels, which keeps greys grey. */
Levels survey_levels(const ImagerySurvey *survey) {
    float values[3 * SURVEY_PIXELS];
    size_t count = 0;
    for (int pixel = 0; pixel < SURVEY_PIXELS; pixel++)
        for (int channel = 0; channel < 3; channel++) {
            const float value = survey->values[channel][pixel];
            if (survey->masks[channel][pixel] > 0 && isfinite(value) && brightest(survey, pixel) > 0)
                values[count++] = value;
        }
    qsort(values, count, sizeof *values, rising);
    const size_t clipped = count * CLIPPED_PERCENT / 100;
    if (count == 0 || values[count - 1 - clipped] <= 0) return (Levels){.black = 0, .white = 1};

    const float white = values[count - 1 - clipped];
    const float black = white >= FINISHED_WHITE ? 0 : min_float(max_float(values[clipped], 0), HIGHEST_BLACK * white);
    return (Levels){black, white, .has_fill = black > FILL_BELOW * white};
}

/* Coverage is opaque over much of what it shows, or else hides something bright. Infrared is seldom at its most, and
 * is zero only over dark water and in a black border. */
bool survey_mask_is_coverage(const ImagerySurvey *survey, Levels levels) {
    enum { OPAQUE_PERCENT = 10, HIDDEN_PERCENT = 1 };
    int shown = 0, opaque = 0, hidden_and_bright = 0;
    for (int pixel = 0; pixel < SURVEY_PIXELS; pixel++) {
        const int mask = survey->masks[0][pixel];
        shown += mask > 0;
        opaque += mask == 255;
        hidden_and_bright += mask == 0 && brightest(survey, pixel) > (levels.black + levels.white) / 2;
    }
    return 100 * opaque >= OPAQUE_PERCENT * shown || 100 * hidden_and_bright >= HIDDEN_PERCENT * SURVEY_PIXELS;
}
