#include "cli/checks/results.h"

#include "cli/common/console.h"
#include "core/os/path.h"

static void print_check(const Check *check) {
    static const char *const labels[] = {"ok", "updated", "removed", "FAILED"};
    console_print("%-8s%s%s%s%s%s", labels[check->outcome], check->suite, *check->suite ? "/" : "", check->name,
                  check->message ? ": " : "", check->message ? check->message : "");
    if (check->outcome != CHECK_FAILED) return;
    if (check->expected) console_print("        expected    %s", check->expected);
    if (check->actual) console_print("        actual      %s", check->actual);
    if (check->diff) console_print("        difference  %s", check->diff);
}

void results_print(const CheckList *list, int first, const Reporting *reporting) {
    for (int i = first; i < list->count; i++) {
        const Check *check = &list->items[i];
        if (check->outcome > CHECK_FAILED) {
            console_complain("%s", check->message);
        } else if (!reporting->json && !(reporting->quiet && check->outcome == CHECK_PASSED)) {
            print_check(check);
        }
    }
}

static void add_figures(Json json, bool match, const Difference *difference, bool measured) {
    const double unknown = measured ? 0 : (double)NAN;
    json_boolean(json, "match", match);
    json_number(json, "different_pixels", (double)difference->different_pixels + unknown);
    json_number(json, "max_difference", difference->max_difference + unknown);
    json_number(json, "psnr", difference->psnr + unknown);
    json_number(json, "ssim", difference->ssim + unknown);
}

static void add_changes(Json result, const Changes *changes) {
    const Json parts = json_array(result, "changed");
    for (int i = 0; i < PART_COUNT; i++)
        if (changes->parts[i]) json_text(parts, NULL, SCENE_PART_NAMES[i]);
    const Json keys = json_array(result, "changed_keys");
    for (int i = 0; i < changes->key_count; i++)
        json_text(keys, NULL, changes->keys[i]);
    if (!changes->parts[PART_CAMERA]) return;
    json_number(result, "camera_moved", changes->camera_moved);
    json_number(result, "camera_turned", changes->camera_turned);
}

static void add_heights(Json result, const HeightChange *change) {
    const Json heights = json_object(result, "heights");
    json_text(heights, "unit", *change->unit ? change->unit : NULL);
    json_number(heights, "coverage", change->coverage);
    json_number(heights, "min_change", change->lowest);
    json_number(heights, "max_change", change->highest);
    json_number(heights, "mean_change", change->mean);
    json_number(heights, "rms_change", change->rms);
    json_number(heights, "volume_gained", change->volume_gained);
    json_number(heights, "volume_lost", change->volume_lost);
    json_number(heights, "new_voids", (double)change->new_voids);
    json_number(heights, "filled_voids", (double)change->filled_voids);
}

/* The totals are the sum of the differing pixels, and the worst of each other figure. */
static bool print_json(const CheckList *list, Error *error) {
    Difference total = {0};
    bool measured = false;
    for (int i = 0; i < list->count; i++) {
        const Difference *one = &list->items[i].difference;
        if (!list->items[i].measured) continue;
        if (!measured) total = (Difference){.psnr = one->psnr, .ssim = one->ssim};
        measured = true;
        total = (Difference){total.different_pixels + one->different_pixels,
                             max_double(total.max_difference, one->max_difference), min_double(total.psnr, one->psnr),
                             min_double(total.ssim, one->ssim)};
    }
    JsonDocument document;
    const Json root = json_begin(&document);
    add_figures(root, check_list_status(list) == STATUS_DONE, &total, measured);
    if (*list->adapter) json_text(root, "adapter", list->adapter);
    const Json results = json_array(root, "results");
    for (int i = 0; i < list->count; i++) {
        const Check *check = &list->items[i];
        const Json result = json_object(results, NULL);
        if (*check->suite) json_text(result, "script", check->suite);
        json_text(result, "name", check->name);
        json_text(result, "outcome", outcome_name(check->outcome));
        json_text(result, "message", check->message);
        add_figures(result, check_is_good(check), &check->difference, check->measured);
        if (*list->adapter) {
            json_number(result, "different_coverage", (double)check->different_coverage);
            json_number(result, "different_depths", (double)check->different_depths);
        }
        if (list->are_goldens && !check_is_good(check)) add_changes(result, &check->changes);
        if (check->heights.unit) add_heights(result, &check->heights);
        ground_region_to_json(&check->changes.region, result);
        json_text(result, "expected", check->expected);
        json_text(result, "actual", check->actual);
        json_text(result, "diff", check->diff);
    }
    return console_print_json(&document, JSON_INDENTED, error);
}

static void print_summary(const CheckList *list) {
    printf("%d passed, %d failed", check_list_count(list, CHECK_PASSED, CHECK_PASSED),
           check_list_count(list, CHECK_FAILED, CHECK_SYSTEM_FAILED));
    for (Outcome outcome = CHECK_UPDATED; outcome <= CHECK_REMOVED; outcome++) {
        const int count = check_list_count(list, outcome, outcome);
        if (count) printf(", %d %s", count, outcome_name(outcome));
    }
    putchar('\n');
}

bool results_guard(const Reporting *reporting, const Inputs *inputs, Error *error) {
    if (reporting->junit &&
        !(inputs_check_output(inputs, reporting->junit, error) && junit_check_replaceable(reporting->junit, error)))
        return fail_within(error, "--junit");
    Path page;
    return !reporting->report ||
           (path_join(&page, reporting->report, REPORT_PAGE, error) && inputs_check_output(inputs, page.text, error)) ||
           fail_within(error, "--report");
}

Status results_finish(const CheckList *list, const Reporting *reporting) {
    Error error;
    if (!reporting->json && (list->count > 1 || reporting->always_sums_up)) print_summary(list);
    fflush(stdout); /* the files may go there too */
    const bool ok = (!reporting->junit || junit_write(list, reporting->junit, &error)) &&
                    (!reporting->report || report_write(list, reporting->report, &error)) &&
                    (!reporting->json || print_json(list, &error));
    if (!ok && error.kind != ERROR_STOPPED) return console_error(&error);
    if (reporting->report && !reporting->json)
        console_print("The report is %s%s" REPORT_PAGE, reporting->report, *path_name(reporting->report) ? "/" : "");
    return check_list_status(list);
}
