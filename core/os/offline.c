#include "core/os/offline.h"

#include "core/base/numbers.h"
#include "core/os/thread_mode.h"
#include "core/os/watch.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

bool offline_for_proj(Error *error) {
    return setenv("PROJ_NETWORK", "OFF", true) == 0 || fail_system(error, "out of memory");
}

typedef struct {
    bool (*work)(void *context, Error *error);
    void *context;
    Error *error;
    Watched watched;
    bool ok;
} OfflineJob;

static void *work_offline(void *shared) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENETUNREACH),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(rules), rules});
    OfflineJob *job = shared;
    const ThreadMode before = thread_mode_standard();
    watched_set(job->watched);
    job->ok = job->work(job->context, job->error);
    thread_mode_restore(&before);
    return NULL;
}

bool run_offline(bool (*work)(void *context, Error *error), void *context, Error *error) {
    OfflineJob job = {work, context, error, watched_get(), false};
    pthread_t thread;
    const int failure = pthread_create(&thread, NULL, work_offline, &job);
    if (failure) return fail_system(error, "cannot start a thread: %s", strerror(failure));
    pthread_join(thread, NULL);
    return job.ok;
}
