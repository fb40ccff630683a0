#include "cli/common/selection.h"

#include "cli/common/console.h"
#include "core/base/text.h"
#include "core/scene_warnings.h"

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

static void list_frames(Selection *selection, const FrameChoice *choice, const int *changes, int frame_count) {
    int ranges_open = 0, in_ranges = 0, thinned = 0;
    for (int frame = 0; frame < frame_count; frame++) {
        ranges_open += changes[frame];
        if (ranges_open == 0 || in_ranges++ % choice->every != 0) continue;
        /* Shards take turns, so that each gets its share of the slow stretches. */
        if (thinned++ % choice->shard_count == choice->shard) selection->frames[selection->count++] = frame;
    }
}

bool selection_make(Selection *selection, const FrameChoice *choice, int frame_count, Error *error) {
    *selection = (Selection){0};
    int *changes = memory_new((size_t)frame_count + 1, sizeof *changes, error);
    if (!changes) return false;
    if (mark_ranges(choice->list ? choice->list : "0-", frame_count, changes, error))
        selection->frames = memory_new((size_t)frame_count, sizeof *selection->frames, error);
    else
        error_add_context(error, "--frames %s", choice->list);
    if (selection->frames) list_frames(selection, choice, changes, frame_count);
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
    Notes notes = {0};
    for (int i = 0; i < selection->count; i++) {
        const int frame = selection->frames[i];
        if (warn_if_underground(flight->terrain, flight_pose(flight, frame).position, frame, &notes)) break;
    }
    console_warn_of(&notes);
    notes_free(&notes);
}
