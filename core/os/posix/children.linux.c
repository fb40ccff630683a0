/* Keeping track of descendants. Who they are is asked of the system, so no other code has to keep a list. */
#include "core/os/native.h"
#include "core/os/posix/kernel.h"
#include "core/os/process.h"
#include "core/os/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHILD_PATIENCE 0.4 /* seconds, after each of SIGTERM and SIGKILL */
#define GLANCE 0.02

void kernel_tie_to_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

void process_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

/* Its "stat" reads "ID (NAME) STATE PARENT ...", and the name may hold anything. */
static bool is_our_child(int id) {
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/stat", id);
    const int descriptor = open(text, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    const ssize_t size = read(descriptor, text, sizeof text - 1);
    close(descriptor);
    text[size > 0 ? size : 0] = '\0';
    const char *name_end = strrchr(text, ')');
    return name_end && strlen(name_end) > strlen(") S") && strtol(name_end + strlen(") S"), NULL, 10) == getpid();
}

/* A child that we started leads a group, or is in the group of one that did. Any other, such as the reader of a
 * shell's process substitution, is not ours to end. Returns whether there was one. */
static bool signal_children(int number) {
    bool found = false;
    DIR *processes = opendir("/proc");
    for (const struct dirent *entry; processes && (entry = readdir(processes));) {
        const int id = (int)strtol(entry->d_name, NULL, 10);
        if (id <= 0 || !is_our_child(id)) continue;
        const int group = getpgid(id);
        if (group <= 1 || group == getpgrp()) continue;
        found = true;
        kill(-group, number);
        waitpid(id, NULL, WNOHANG);
    }
    if (processes) closedir(processes);
    return found;
}

static void end_children(int number) {
    for (const double start = system_seconds(); signal_children(number) && system_seconds() - start < CHILD_PATIENCE;)
        system_sleep(GLANCE);
}

void native_end_children(void) {
    process_adopt_orphans();
    end_children(SIGTERM);
    end_children(SIGKILL);
}
