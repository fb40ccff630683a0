#include "cli/d3d11/wine.h"

#include "cli/common/console.h"
#include "core/base/text.h"
#include "core/os/file.h"
#include "core/os/lock.h"
#include "core/os/output_file.h"
#include "core/os/system.h"

#define REMEDY "`make deps-d3d11` installs it"
#define PATIENCE 20.0 /* seconds */

static bool find_wine(Wine *wine, Error *error) {
    const char *chosen = system_setting("OVERFLY_WINE");
    if (chosen && !program_find(chosen, &wine->loader))
        return fail_system(error, "OVERFLY_WINE names %s, which is not a program", chosen);
    if (!chosen && !program_find("wine64", &wine->loader) && !program_find("wine", &wine->loader) &&
        !program_find("/usr/lib/wine/wine64", &wine->loader))
        return fail_system(error, "Direct3D on Linux needs Wine, which was not found; " REMEDY);
    Path beside;
    return (path_beside(&beside, wine->loader.text, "wineserver", error) && program_find(beside.text, &wine->server)) ||
           program_find("wineserver", &wine->server) || program_find("/usr/lib/wine/wineserver", &wine->server) ||
           fail_system(error, "Wine's wineserver was not found; " REMEDY);
}

/* Stopping Wine stops all that runs in the prefix, so one Overfly at a time may use it. */
static bool claim_prefix(Wine *wine, bool quiet, Error *error) {
    const char *cache = system_setting("XDG_CACHE_HOME"), *home = system_setting("HOME");
    if (cache && cache[0] != '/') cache = NULL; /* as the XDG specification says */
    if (!cache && !home) return fail_system(error, "Wine needs a folder for its files; set HOME or XDG_CACHE_HOME");
    Path folder, prefix, lock;
    if (!path_join(&folder, cache ? cache : home, cache ? "overfly" : ".cache/overfly", error) ||
        !path_join(&prefix, folder.text, "wine", error) || !path_join(&lock, folder.text, "wine.lock", error) ||
        !path_format(&wine->prefix_setting, error, "WINEPREFIX=%s", prefix.text) || !folder_make(folder.text, error))
        return false;
    wine->lock = lock_take(lock.text, false, error);
    if (wine->lock < 0 && error->kind == ERROR_NONE) {
        if (!quiet) console_complain("waiting for another Overfly to finish with Wine");
        wine->lock = lock_take(lock.text, true, error);
    }
    wine->locked = wine->lock >= 0;
    if (wine->locked && !quiet && file_kind(prefix.text) == FILE_MISSING)
        console_complain("setting up Wine in %s, once; it takes about 700 MB", prefix.text);
    return wine->locked;
}

static bool find_display(Wine *wine, Error *error) {
    const char *display = system_setting("DISPLAY");
    if (display) return path_format(&wine->display_setting, error, "DISPLAY=%s", display);
    Path xvfb;
    if (!program_find("Xvfb", &xvfb))
        return fail_system(error, "with no display, Wine needs Xvfb, which was not found; " REMEDY);
    const char *const arguments[] = {xvfb.text,  "-displayfd", "1", "-nolisten", "tcp",
                                     "-noreset", "-screen",    "0", "64x64x24",  NULL};
    if (!process_start(&wine->display, arguments, NULL, error)) return false;

    char number[16] = ""; /* it picks a free display, and prints the number when it is ready */
    for (char *digit = number; digit < number + sizeof number - 1; digit++) {
        if (process_receive(&wine->display, digit, 1, PATIENCE) != TRANSFER_DONE) break;
        if (*digit == '\n')
            return path_format(&wine->display_setting, error, "DISPLAY=:%.*s", (int)(digit - number), number);
    }
    char words[200];
    process_last_words(&wine->display, words, sizeof words);
    return fail_system(error, "the virtual display, Xvfb, did not start (%s); set DISPLAY to a working one", words);
}

/* With "-k" it ends the prefix's processes; with "-w" it waits until they have gone. */
static void tell_server(const Wine *wine, const char *option) {
    Process process = {0};
    Error ignored; /* there is nothing else to try */
    if (process_start(&process, (const char *[]){wine->server.text, option, NULL},
                      (const char *[]){wine->prefix_setting.text, NULL}, &ignored))
        process_finish(&process, PATIENCE);
    process_free(&process);
}

bool wine_start(Wine *wine, const char *program, Process *process, bool quiet, Error *error) {
    if (!find_wine(wine, error) || !claim_prefix(wine, quiet, error) || !find_display(wine, error)) return false;
    process_adopt_orphans();
    tell_server(wine, "-k"); /* what a killed run left would still be tied to its display */
    const char *const settings[] = {wine->prefix_setting.text, wine->display_setting.text, "WINEDEBUG=-all",
                                    "WINEARCH=win64",
                                    /* No offer to download Mono or Gecko, no menu entries, no debugger on a crash. */
                                    "WINEDLLOVERRIDES=mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d", NULL};
    return process_start(process, (const char *[]){wine->loader.text, program, NULL}, settings, error);
}

void wine_stop(Wine *wine) {
    if (wine->locked) {
        tell_server(wine, "-k");
        tell_server(wine, "-w");
    }
    process_free(&wine->display);
    if (!wine->locked) return;
    process_await_orphans(3);
    lock_release(wine->lock);
}
