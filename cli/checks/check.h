/* One image held against another, and what came of it. `compare` and `test` both make lists of these. */
#pragma once

#include "cli/checks/ground_region.h"
#include "cli/common/console.h"
#include "core/image/compare.h"

/* How far two images may differ and still match. */
typedef struct {
    double tolerance;  /* a pixel differs if a channel is off by more */
    double max_pixels; /* that may differ */
    bool in_percent;
    bool given;
} Allowance;

typedef enum {
    CHECK_PASSED,
    CHECK_UPDATED, /* a golden was written */
    CHECK_REMOVED, /* a golden was deleted */
    CHECK_FAILED,
    CHECK_BAD_INPUT,
    CHECK_SYSTEM_FAILED
} Outcome;

typedef enum { PART_TERRAIN, PART_CAMERA, PART_APPEARANCE, PART_IMAGE, PART_PIXEL_REVISION, PART_COUNT } ScenePart;
extern const char *const SCENE_PART_NAMES[PART_COUNT];
enum { MOST_CHANGED_KEYS = 20 };

/* Since a golden was made, as far as it tells. */
typedef struct {
    bool parts[PART_COUNT];
    const char *keys[MOST_CHANGED_KEYS];
    int key_count;
    double camera_moved, camera_turned; /* a length, and degrees */
    GroundRegion region;
} Changes;

/* From one heightmap to another, over the samples that both have. */
typedef struct {
    const char *unit; /* NULL unless heights were compared */
    double lowest, highest, mean, rms;
    double volume_gained, volume_lost;
    double coverage; /* the share of the first that the second lies over */
    size_t new_voids, filled_voids;
    Image map; /* its samples are in the check's arena; they may be NULL */
} HeightChange;

typedef struct {
    const char *suite, *name; /* `suite` may be empty */
    Outcome outcome;
    const char *message;                  /* may be NULL */
    const char *expected, *actual, *diff; /* paths of the images to show; each may be NULL */
    bool measured;
    Difference difference;
    size_t different_coverage, different_depths; /* pixels, between back ends */
    Changes changes;
    HeightChange heights;
    Arena arena; /* its own, so that threads can fill in different checks at once */
} Check;

/* A zeroed CheckList is empty. */
typedef struct {
    Check *items;
    int count;
    double tolerance; /* that they were judged by */
    bool are_goldens;
    char adapter[240]; /* set if the CPU was held against Direct3D */
} CheckList;

/* A check that has passed so far. The pointer holds until the next is added. */
Check *check_add(CheckList *list, const char *suite, const char *name, Error *error);
void check_list_free(CheckList *list);
void check_list_truncate(CheckList *list, int count);

/* Sets one of the check's texts to a copy. */
bool check_keep(Check *check, const char **member, const char *text, Error *error);

/* Sets the outcome, and adds to the message. */
bool check_say(Check *check, Outcome outcome, Error *error, const char *format, ...) PRINTF_LIKE(4, 5);

/* Records `cause`, which may be `error` itself, as the reason why the check could not be made. */
bool check_break(Check *check, const Error *cause, Error *error);

bool allowance_permits(const Allowance *allowance, double different, double all);

/* Measures, and fails the check if the sizes differ or too many pixels do. */
bool check_images(Check *check, const Image *expected, const Image *actual, const Allowance *allowance, Error *error);

/* After check_images has measured. */
bool check_write_diff(Check *check, const Image *expected, const Image *actual, double tolerance, const char *path,
                      Error *error);

static inline bool check_is_good(const Check *check) {
    return check->outcome < CHECK_FAILED;
}

/* How many have an outcome from `first` to `last`. */
int check_list_count(const CheckList *list, Outcome first, Outcome last);

/* The exit status of the worst. */
Status check_list_status(const CheckList *list);

/* "passed", "updated", "removed", "failed" or "error". */
const char *outcome_name(Outcome outcome);
