/* --help and --version. */
#pragma once

#include "cli/arguments/command_table.h"

/* For one command, or for the program if `command` is COMMAND_COUNT. */
void help_print(CommandId command);
void version_print(void);
