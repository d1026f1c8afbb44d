#include "tools/importers/confine.h"

#include "levels/import/external/protocol.h"
#include "tools/importers/readers.h"

#include <errno.h>
#include <seccomp.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

static bool lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_cur = limit.rlim_cur < most ? limit.rlim_cur : most;
    return setrlimit(resource, &limit) == 0;
}

/* The readers allow no driver that uses the network, so a kernel that has no seccomp loses only a
 * second guard. */
static void forbid_sockets(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (filter && seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket), 0) == 0) {
        (void)seccomp_load(filter);
    }
    seccomp_release(filter);
}

bool confine_process(sim_problem *problem) {
    forbid_sockets();
    return (lower_limit(RLIMIT_DATA, (rlim_t)IMPORTERS_MAX_MEMORY_MIB << 20) &&
            lower_limit(RLIMIT_CPU, IMPORTERS_MAX_SECONDS) && lower_limit(RLIMIT_CORE, 0)) ||
           problem_set(problem, "", "cannot be read under a cap on memory: %s", strerror(errno));
}

bool limits_read(char *const *arguments, FILE *out, sim_problem *problem) {
    (void)arguments;
    struct rlimit memory, time;
    if (getrlimit(RLIMIT_DATA, &memory) != 0 || getrlimit(RLIMIT_CPU, &time) != 0) {
        return problem_set(problem, "", "%s", strerror(errno));
    }
    const int opened = socket(AF_INET, SOCK_STREAM, 0);
    (void)fprintf(out, "{\"memory_mib\": %llu, \"seconds\": %llu, \"sockets\": %s}\n",
                  (unsigned long long)memory.rlim_cur >> 20, (unsigned long long)time.rlim_cur,
                  opened >= 0 ? "true" : "false");
    if (opened >= 0) {
        (void)close(opened);
    }
    return true;
}
