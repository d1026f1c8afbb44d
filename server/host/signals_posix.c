#include "server/host/signals.h"

#include <signal.h>
#include <unistd.h>

const int signals_other_stop = SIGTERM;

int signals_count_terminals(void) {
    return isatty(STDIN_FILENO) + isatty(STDOUT_FILENO) + isatty(STDERR_FILENO);
}

/* A terminal that has been hung up is one no longer. */
bool signals_lost_terminal(int count) {
    return signals_count_terminals() < count;
}
