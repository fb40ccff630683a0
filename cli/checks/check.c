#include "cli/checks/check.h"

#include "cli/common/console.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/image/png_writer.h"

#include <stdarg.h>

const char *const SCENE_PART_NAMES[PART_COUNT] = {"terrain", "camera", "appearance", "image", "pixel_revision"};

Check *check_add(CheckList *list, const char *suite, const char *name, Error *error) {
    Check *items = memory_grow(list->items, (size_t)list->count, sizeof *items, error);
    if (!items) return NULL;
    list->items = items;
    Check *check = &items[list->count++];
    *check = (Check){0};
    return check_keep(check, &check->suite, suite, error) && check_keep(check, &check->name, name, error) ? check
                                                                                                          : NULL;
}

void check_list_truncate(CheckList *list, int count) {
    while (list->count > count)
        arena_free(&list->items[--list->count].arena);
}

void check_list_free(CheckList *list) {
    check_list_truncate(list, 0);
    free(list->items);
}

bool check_keep(Check *check, const char **member, const char *text, Error *error) {
    *member = arena_copy_text(&check->arena, text, error);
    return *member != NULL;
}

bool check_say(Check *check, Outcome outcome, Error *error, const char *format, ...) {
    char message[2 * sizeof(Error)] = "";
    if (check->message) text_append(message, sizeof message, "%s; ", check->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + strlen(message), sizeof message - strlen(message), format, arguments);
    va_end(arguments);
    check->outcome = outcome;
    return check_keep(check, &check->message, message, error);
}

bool check_break(Check *check, const Error *cause, Error *error) {
    if (cause->kind == ERROR_STOPPED) return false;
    return check_say(check, cause->kind == ERROR_INPUT ? CHECK_BAD_INPUT : CHECK_SYSTEM_FAILED, error, "%s",
                     cause->message);
}

bool allowance_permits(const Allowance *allowance, double different, double all) {
    return allowance->in_percent ? 100 * different <= allowance->max_pixels * all : different <= allowance->max_pixels;
}

bool check_images(Check *check, const Image *expected, const Image *actual, const Allowance *allowance, Error *error) {
    if ((expected->type == SAMPLE_F32) != (actual->type == SAMPLE_F32))
        return check_say(check, CHECK_BAD_INPUT, error, "a PFM can only be compared with another PFM");
    if (expected->width != actual->width || expected->height != actual->height)
        return check_say(check, CHECK_FAILED, error, "the sizes differ: expected %d x %d, but found %d x %d",
                         expected->width, expected->height, actual->width, actual->height);
    const ImagePair pair = image_pair(expected, actual);
    const Difference *difference = &check->difference;
    if (!pair_measure(&pair, allowance->tolerance, &check->difference, error)) return false;
    check->measured = true;
    if (difference->max_difference == 0) return true;

    const double count = (double)difference->different_pixels, all = (double)grid_size(actual->width, actual->height);
    return check_say(check, allowance_permits(allowance, count, all) ? CHECK_PASSED : CHECK_FAILED, error,
                     "%.0f pixel%s (%.3g%%), largest difference %g, PSNR %.2f dB, SSIM %.6f", count,
                     count == 1 ? " differs" : "s differ", 100 * count / all, difference->max_difference,
                     difference->psnr, difference->ssim);
}

bool check_write_diff(Check *check, const Image *expected, const Image *actual, double tolerance, const char *path,
                      Error *error) {
    const ImagePair pair = image_pair(expected, actual);
    uint8_t *rgb = pair_difference_picture(&pair, tolerance, error);
    const bool ok =
        rgb && png_write(path, &(PngSource){.rgb = rgb, .width = actual->width, .height = actual->height}, error);
    free(rgb);
    return ok && check_keep(check, &check->diff, path, error);
}

int check_list_count(const CheckList *list, Outcome first, Outcome last) {
    int count = 0;
    for (int i = 0; i < list->count; i++)
        count += list->items[i].outcome >= first && list->items[i].outcome <= last;
    return count;
}

Status check_list_status(const CheckList *list) {
    if (check_list_count(list, CHECK_SYSTEM_FAILED, CHECK_SYSTEM_FAILED)) return STATUS_SYSTEM_FAILED;
    if (check_list_count(list, CHECK_BAD_INPUT, CHECK_BAD_INPUT)) return STATUS_BAD_INPUT;
    return check_list_count(list, CHECK_FAILED, CHECK_FAILED) ? STATUS_DIFFERENT : STATUS_DONE;
}

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {"passed", "updated", "removed", "failed", "error", "error"};
    return names[outcome];
}
