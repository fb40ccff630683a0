#include "cli/selection.h"

#include "cli/console.h"

#include <string.h>

/* Adds 1 where each range starts and takes 1 off after its end, so a long list of long ranges stays cheap. */
static bool mark_ranges(const char *list, int frame_count, int *changes, Error *error) {
    do {
        int first, last;
        list += strspn(list, " ");
        bool ok = take_whole_number(&list, &first);
        last = ok ? first : 0;
        if (ok && *list == '-') {
            last = max_int(first, frame_count - 1); /* "10-" runs to the end */
            ok = !*++list || *list == ',' || take_whole_number(&list, &last);
        }
        if (!ok || (*list && *list != ',')) return fail_input(error, "expected frames and ranges, such as 0,7,10-20");
        if (last < first) return fail_input(error, "the range %d-%d runs backwards", first, last);
        if (last >= frame_count)
            return fail_input(error, "there is no frame %d; the flight has %d frame%s, 0 to %d", last, frame_count,
                              plural(frame_count), frame_count - 1);
        changes[first]++;
        changes[last + 1]--;
    } while (*list++);
    return true;
}

static void list_frames(Selection *selection, const Options *options, const int *changes, int frame_count) {
    int ranges_open = 0, in_ranges = 0, thinned = 0;
    for (int frame = 0; frame < frame_count; frame++) {
        ranges_open += changes[frame];
        if (ranges_open == 0 || in_ranges++ % options->every != 0) continue;
        /* Shards take turns, so that each gets its share of the slow stretches. */
        if (thinned++ % options->shard_count == options->shard) selection->frames[selection->count++] = frame;
    }
}

bool selection_make(Selection *selection, const Options *options, int frame_count, Error *error) {
    *selection = (Selection){0};
    int *changes = memory_new((size_t)frame_count + 1, sizeof *changes, error);
    if (!changes) return false;
    if (mark_ranges(options->frames ? options->frames : "0-", frame_count, changes, error))
        selection->frames = memory_new((size_t)frame_count, sizeof *selection->frames, error);
    else
        error_add_context(error, "--frames %s", options->frames);
    if (selection->frames) list_frames(selection, options, changes, frame_count);
    free(changes);
    return selection->frames != NULL;
}

static int in_rising_order(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

bool selection_has(const Selection *selection, int frame) {
    return bsearch(&frame, selection->frames, (size_t)selection->count, sizeof frame, in_rising_order) != NULL;
}

void selection_warn_if_underground(const Selection *selection, const Flight *flight) {
    for (int i = 0; i < selection->count; i++) {
        const double height = flight_height_above_ground(flight, selection->frames[i]);
        if (!(height < 0)) continue;
        console_complain("warning: the camera is underground at frame %d, by %.4g; raise it, or set camera.clearance",
                         selection->frames[i], -height);
        return;
    }
}
