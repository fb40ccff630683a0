/* One pass of one frame, held against its golden. */
#pragma once

#include "cli/checks/golden.h"
#include "cli/checks/recipe.h"

#define ACTUAL_MARK ".actual"
#define DIFF_ENDING ".diff.png"

/* What a script's shots share. */
typedef struct {
    const GoldenOptions *options;
    Path golden_folder, failure_folder;
    overfly_scene *scene;
    Origin origin;
    Recipe recipe;
    const Inputs *inputs;
} ShotSetting;

typedef struct {
    Path golden, actual, diff;
} ShotPaths;

/* Of its check: the shot's own for colour, and otherwise such as top_depth. Its golden's has an extension too. */
bool shot_check_name(const char *shot, Pass pass, Path *name, Error *error);
bool shot_file_name(const char *shot, Pass pass, Path *name, Error *error);
bool shot_paths(const ShotSetting *setting, const char *shot, Pass pass, ShotPaths *paths, Error *error);

bool shot_test(const ShotSetting *setting, const char *shot, Pass pass, const overfly_frame *frame, Check *check,
               Error *error);
