/* The commands. Each has a file of its own. */
#pragma once

#include "cli/options.h"

typedef enum { STATUS_DONE, STATUS_DIFFERENT, STATUS_BAD_INPUT, STATUS_SYSTEM_FAILED } Status;

typedef struct {
    const char *name, *usage, *summary, *examples;
    int fewest_inputs, most_inputs;
    Status (*run)(const Options *options);
} Command;

extern const Command COMMANDS[COMMAND_COUNT];

Status command_render(const Options *options);
Status command_poses(const Options *options);
Status command_info(const Options *options);
Status command_init(const Options *options);
Status command_preview(const Options *options);
Status command_compare(const Options *options);
Status command_test(const Options *options);
Status command_schema(const Options *options);
