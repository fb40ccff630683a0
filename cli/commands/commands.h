/* The commands. Each has a file of its own. */
#pragma once

#include "cli/arguments/options.h"
#include "cli/common/console.h"

Status command_render(const Options *options);
Status command_poses(const Options *options);
Status command_info(const Options *options);
Status command_init(const Options *options);
Status command_preview(const Options *options);
Status command_compare(const Options *options);
Status command_test(const Options *options);
Status command_schema(const Options *options);
