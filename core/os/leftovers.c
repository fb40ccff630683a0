#include "core/os/leftovers.h"

#include "core/os/output_file.h"
#include "core/os/process.h"
#include "core/os/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHILD_PATIENCE 0.4 /* seconds, after each of SIGTERM and SIGKILL */
enum { GLANCE_MS = 20 };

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
        poll(NULL, 0, GLANCE_MS);
}

static void remove_parts(void) {
    DIR *descriptors = opendir("/proc/self/fd");
    if (!descriptors) return;
    /* The other threads run on. Let none start another part, and let one that is doing so finish. */
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
    poll(NULL, 0, GLANCE_MS);
    for (const struct dirent *entry; (entry = readdir(descriptors));) {
        Path path = {""};
        if (readlinkat(dirfd(descriptors), entry->d_name, path.text, sizeof path.text - 1) <= 0 ||
            !path_has_extension(path.text, PART_EXTENSION))
            continue;
        /* One whose lock we are still waiting for is another process's. */
        if (!part_is_held_elsewhere((int)strtol(entry->d_name, NULL, 10))) unlink(path.text);
    }
    closedir(descriptors);
}

void leftovers_clear(void) {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) dup2(nowhere, STDERR_FILENO); /* what fails from here on is our own doing */
    process_adopt_orphans();
    end_children(SIGTERM);
    end_children(SIGKILL);
    remove_parts();
}
