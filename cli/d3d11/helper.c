#include "cli/d3d11/helper.h"

#include "cli/common/console.h"
#include "core/base/numbers.h"
#include "core/os/file.h"
#include "core/os/signals.h"
#include "core/os/system.h"

#define HELPER_NAME "overfly-d3d11.exe"
#define DEFAULT_PATIENCE 60.0

static bool find_helper(Path *path, Error *error) {
    static const char *const places[] = {HELPER_NAME, "../libexec/overfly/" HELPER_NAME};
    const char *chosen = system_setting("OVERFLY_D3D11_HELPER");
    if (chosen && file_kind(chosen) != FILE_REGULAR)
        return fail_system(error, "the Direct3D helper %s is missing; " HELPER_REMEDY, chosen);
    if (chosen) return path_format(path, error, "%s%s", path_is_absolute(chosen) ? "" : "./", chosen);
    Path own;
    for (int i = 0; i < COUNT_OF(places) && program_own_path(&own); i++)
        if (path_beside(path, own.text, places[i], error) && file_kind(path->text) == FILE_REGULAR) return true;
    return fail_system(error, "the Direct3D helper, " HELPER_NAME ", is missing; " HELPER_REMEDY);
}

static bool explain(Helper *helper, Transfer transfer, Error *error) {
    if (transfer == TRANSFER_DONE) return true;
    process_finish(&helper->process, transfer == TRANSFER_CLOSED ? 2 : 0);
    if (transfer == TRANSFER_STOPPED) {
        error_set(error, ERROR_STOPPED, "stopped");
        return false;
    }
    if (transfer == TRANSFER_TIMED_OUT)
        return fail_system(error,
                           "the Direct3D helper hung: nothing for %g s; on a slow machine raise OVERFLY_D3D11_TIMEOUT, "
                           "or use --backend cpu",
                           helper->patience);
    char words[300];
    process_last_words(&helper->process, words, sizeof words);
    if (helper->awaits_wsl)
        return fail_system(error,
                           "WSL did not run the Direct3D helper (status %d%s%s); if cmd.exe does not run either, turn "
                           "on WSL's interop: set enabled=true under [interop] in /etc/wsl.conf, and run `wsl "
                           "--shutdown` in Windows; or name a Wine program in OVERFLY_WINE, or use --backend cpu",
                           helper->process.status, *words ? ": " : "", words);
    return fail_system(error,
                       "the Direct3D helper ended early, with status %d%s%s; " HELPER_REMEDY " again, "
                       "or use --backend cpu",
                       helper->process.status, *words ? ": " : "", words);
}

static bool send_to_helper(void *context, const void *bytes, size_t size) {
    Helper *helper = context;
    return explain(helper, process_send(&helper->process, bytes, size, helper->patience), &helper->link.failure);
}

static bool receive_from_helper(void *context, void *bytes, size_t size) {
    Helper *helper = context;
    return explain(helper, process_receive(&helper->process, bytes, size, helper->patience), &helper->link.failure);
}

static bool connect_to(Helper *helper, Error *error) {
    const overfly_channel channel = {sizeof channel, send_to_helper, receive_from_helper, helper};
    overfly_log *log = library_log(error);
    const bool ok =
        log && library_succeeded(overfly_gpu_connect(&channel, &helper->link.gpu, log), log, &helper->link, error);
    overfly_log_free(log);
    return ok;
}

static bool start_directly(Helper *helper, const char *path, Error *error) {
    if (!program_find(path, &(Path){""}))
        return fail_system(error, "the Direct3D helper %s is not executable; `chmod +x` makes it so", path);
    helper->awaits_wsl = !RUNS_WINDOWS_PROGRAMS;
    return process_start(&helper->process, (const char *[]){path, NULL}, NULL, error);
}

bool helper_start(Helper *helper, bool quiet, Error *error) {
    const char *timeout = system_setting("OVERFLY_D3D11_TIMEOUT");
    helper->patience = timeout ? strtod(timeout, NULL) : DEFAULT_PATIENCE;
    if (!(helper->patience > 0)) return fail_input(error, "OVERFLY_D3D11_TIMEOUT must be a number of seconds");
    Path path;
    if (!find_helper(&path, error)) return false;
    signals_defer_stop();
    const bool runs_windows_programs =
        RUNS_WINDOWS_PROGRAMS || (system_setting("WSL_DISTRO_NAME") && !system_setting("OVERFLY_WINE"));
    if (runs_windows_programs ? !start_directly(helper, path.text, error)
                              : !wine_start(&helper->wine, path.text, &helper->process, quiet, error))
        return false;

    if (!connect_to(helper, error)) return false;
    helper->awaits_wsl = false;
    console_complain("Direct3D 11 adapter: %s%s", overfly_gpu_adapter(helper->link.gpu),
                     overfly_gpu_is_under_wine(helper->link.gpu)
                         ? ", which draws through this machine's OpenGL; it is not Windows"
                         : "");
    return true;
}

void helper_stop(Helper *helper) {
    process_finish(&helper->process, 2);
    process_free(&helper->process);
    wine_stop(&helper->wine);
    overfly_gpu_close(helper->link.gpu);
}
