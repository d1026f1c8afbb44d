#include "server/host/signals.h"

#include <signal.h>
#include <windows.h>

/* Ctrl+Break, which is also the one event that a supervisor can send to a single program. */
const int signals_other_stop = SIGBREAK;

int signals_count_terminals(void) {
    return 0;
}

/* libuv reports the closing of the console as SIGHUP, and nothing else. */
bool signals_lost_terminal(int count) {
    (void)count;
    return true;
}

/* libuv gives Windows handlers that it never takes back, so its code must stay when a game unloads
 * the library. */
__attribute__((constructor)) static void stay_loaded(void) {
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       (const void *)&signals_other_stop, &(HMODULE){NULL});
}
