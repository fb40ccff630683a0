#include "core/base/numbers.h"
#include "core/os/native.h"
#include "core/os/posix/kernel.h"
#include "core/os/system.h"
#include "core/os/thread.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A container's cpu.max holds "QUOTA PERIOD", or "max PERIOD" for no limit. */
static int cores_in_quota(void) {
    char line[64] = "", *rest;
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file) return MAX_THREADS;
    const bool read = fgets(line, sizeof line, file);
    fclose(file);
    const double quota = strtod(line, &rest), period = strtod(rest, NULL);
    return read && quota > 0 && period > 0 ? (int)min_double(ceil(quota / period), MAX_THREADS) : MAX_THREADS;
}

int system_core_count(void) {
    cpu_set_t allowed;
    const int cores =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : (int)sysconf(_SC_NPROCESSORS_ONLN);
    return clamp_int(cores, 1, cores_in_quota());
}

Cores native_keep_to_core(void) {
    Cores before = {0};
    const int core = sched_getcpu();
    before.is_known = core >= 0 && sched_getaffinity(0, sizeof before.bits, (cpu_set_t *)before.bits) == 0;
    if (!before.is_known) return before;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)core, &only);
    sched_setaffinity(0, sizeof only, &only);
    return before;
}

void native_restore_cores(const Cores *cores) {
    if (cores->is_known) sched_setaffinity(0, sizeof cores->bits, (const cpu_set_t *)cores->bits);
}

void kernel_use_huge_pages(void *block, size_t bytes) {
    madvise(block, bytes, MADV_HUGEPAGE);
}

void native_forbid_sockets(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENETUNREACH),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(rules), rules});
}
