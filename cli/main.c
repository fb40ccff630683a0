#include "cli/arguments/help.h"
#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/common/progress.h"
#include "core/os/offline.h"
#include "core/os/signals.h"
#include "core/os/system.h"

static Status (*const RUN_COMMAND[COMMAND_COUNT])(const Options *options) = {
    [COMMAND_RENDER] = command_render, [COMMAND_POSES] = command_poses,     [COMMAND_INFO] = command_info,
    [COMMAND_INIT] = command_init,     [COMMAND_PREVIEW] = command_preview, [COMMAND_COMPARE] = command_compare,
    [COMMAND_TEST] = command_test,     [COMMAND_SCHEMA] = command_schema,
};

static Status run(const Options *options) {
    if (options->version)
        version_print();
    else if (options->help)
        help_print(options->command);
    else
        return RUN_COMMAND[options->command](options);
    return STATUS_DONE;
}

int main(int count, char **arguments) {
    Options options;
    Error error;
    if (!system_start(&count, &arguments, &error)) return (int)console_error(&error);
    const bool ready =
        options_parse(&options, count, arguments, &error) && offline_for_proj(&error) && signals_watch(&error);
    Wait wait = {0};
    options.source.on_progress = options.quiet ? NULL : progress_of_wait;
    options.source.progress_context = &wait;
    Status status = ready ? run(&options) : console_error(&error);
    if (status <= STATUS_DIFFERENT && !console_flush(&error) && error.kind != ERROR_STOPPED)
        status = console_error(&error);
    options_free(&options);
    signals_honour_stop();
    return (int)status;
}
