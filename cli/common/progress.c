#include "cli/common/progress.h"

#include "core/base/numbers.h"
#include "core/os/system.h"

#include <string.h>

#define BAR_INTERVAL 0.1 /* seconds */
#define LINE_INTERVAL 2.0
#define UNNOTICED_WAIT 0.5
#define CLEAR_LINE "\r\033[K"

Progress progress_start(int total, bool quiet) {
    const double now = system_seconds();
    Progress progress = {total, quiet, system_terminal_columns(stderr), now, now};
    if (progress.columns) progress.last_shown -= BAR_INTERVAL; /* a bar appears with the first frame */
    return progress;
}

static void print_bar(int columns, double fraction, const char *figures) {
    char bar[41] = "";
    const int width = clamp_int(columns - (int)strlen(figures) - 4, 0, (int)sizeof bar - 1);
    for (int i = 0; i < width; i++)
        bar[i] = i + 0.5 < fraction * width ? '#' : '-';
    if (width > 0)
        fprintf(stderr, CLEAR_LINE "[%s] %s", bar, figures);
    else
        fprintf(stderr, CLEAR_LINE "%.*s", columns - 1, figures);
}

void progress_update(Progress *progress, int done) {
    if (progress->quiet) return;
    const double now = system_seconds();
    if (now - progress->last_shown < (progress->columns ? BAR_INTERVAL : LINE_INTERVAL)) return;
    progress->last_shown = now;

    const double rate = done / max_double(now - progress->started, 1e-6);
    const long left = (long)ceil((progress->total - done) / rate);
    char figures[96];
    snprintf(figures, sizeof figures, "%d/%d frames, %.1f frames/s, %ld:%02ld left", done, progress->total, rate,
             left / 60, left % 60);
    if (progress->columns)
        print_bar(progress->columns, (double)done / progress->total, figures);
    else
        fprintf(stderr, "%s\n", figures);
}

double progress_end(const Progress *progress) {
    if (progress->columns && !progress->quiet) fputs(CLEAR_LINE, stderr);
    return system_seconds() - progress->started;
}

bool progress_of_wait(void *context, const overfly_progress *progress) {
    Wait *wait = context;
    const int columns = system_terminal_columns(stderr);
    if (!progress->stage) {
        if (columns && wait->shown_at > 0) fputs(CLEAR_LINE, stderr);
        *wait = (Wait){0};
        return true;
    }
    if (progress->seconds < (columns ? UNNOTICED_WAIT : wait->shown_at + LINE_INTERVAL)) return true;
    wait->shown_at = progress->seconds;

    const long seconds = (long)progress->seconds;
    char percent[16] = "", figures[96];
    if (progress->share >= 0) snprintf(percent, sizeof percent, ", %d%%", (int)(100 * progress->share));
    snprintf(figures, sizeof figures, "%s%s, %ld:%02ld so far", progress->stage, percent, seconds / 60, seconds % 60);
    if (!columns)
        fprintf(stderr, "%s\n", figures);
    else if (progress->share >= 0)
        print_bar(columns, progress->share, figures);
    else
        fprintf(stderr, CLEAR_LINE "%.*s", columns - 1, figures);
    return true;
}
