#include "cli/commands.h"
#include "cli/console.h"
#include "cli/help.h"
#include "core/os/signals.h"

static Status run(const Options *options) {
    if (options->version)
        version_print();
    else if (options->help)
        help_print(options->command);
    else
        return COMMANDS[options->command].run(options);
    return STATUS_DONE;
}

int main(int count, char **arguments) {
    signals_ignore_write_failures();
    Options options;
    Error error;
    const bool ready = options_parse(&options, count, arguments, &error) && signals_watch(&error);
    Status status = ready ? run(&options) : console_error(&error);
    if (status <= STATUS_DIFFERENT && !console_flush(&error) && error.kind != ERROR_STOPPED)
        status = console_error(&error);
    options_free(&options);
    signals_honour_stop();
    return (int)status;
}
