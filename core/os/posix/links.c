#include "core/os/links.h"

#include "core/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; /* as in Linux */

bool links_name_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

int links_descriptor(const Path *target) {
    char folder[32] = "/dev/fd/", *end; /* on Linux, that is a link into /proc */
    if (text_starts_with(target->text, "/proc/")) snprintf(folder, sizeof folder, "/proc/%d/fd/", (int)getpid());
    if (!text_starts_with(target->text, folder)) return -1;
    const long descriptor = strtol(target->text + strlen(folder), &end, 10);
    return *end ? -1 : (int)descriptor;
}

static void drop_last_name(Path *path) {
    size_t length = (size_t)(path_name(path->text) - path->text);
    if (length > 1) length--; /* its slash too, unless that is the root */
    path->text[length] = '\0';
}

static bool add_name(Path *path, const char *name, size_t length) {
    const size_t used = strlen(path->text), room = sizeof path->text - used;
    const char *slash = *path_name(path->text) ? "/" : "";
    return (size_t)snprintf(path->text + used, room, "%s%.*s", slash, (int)length, name) < room;
}

static bool can_go_up(const Path *path) {
    return *path->text && !text_equal(path_name(path->text), "..");
}

int links_follow(const char *path, Path *target) {
    Path pending, link;
    target->text[0] = path[0] == '/' ? '/' : '\0';
    target->text[1] = '\0';
    int links = 0;
    for (const char *rest = path; *(rest += strspn(rest, "/"));) {
        const char *name = rest;
        const size_t length = strcspn(name, "/");
        rest += length;
        if (length == 1 && name[0] == '.') continue;
        if (length == 2 && text_starts_with(name, "..") && can_go_up(target)) {
            drop_last_name(target);
            continue;
        }
        if (!add_name(target, name, length)) return ENAMETOOLONG;
        if (!*rest && links_descriptor(target) >= 0) break;
        const ssize_t size = readlink(target->text, link.text, sizeof link.text - 1);
        if (size < 0) continue;

        if (++links > MOST_LINKS) return ELOOP;
        if ((size_t)size + strlen(rest) >= sizeof link.text) return ENAMETOOLONG;
        memcpy(link.text + size, rest, strlen(rest) + 1);
        pending = link;
        rest = pending.text;
        if (rest[0] == '/')
            *target = (Path){"/"};
        else
            drop_last_name(target);
    }
    if (!*target->text) *target = (Path){"."};
    return 0;
}
