/* How the system tells a server to stop. */
#ifndef SERVER_HOST_SIGNALS_H
#define SERVER_HOST_SIGNALS_H

#include <stdbool.h>

/* Besides SIGINT, which is Ctrl+C everywhere. */
extern const int signals_other_stop;

/* How many of the standard streams are terminals. */
int signals_count_terminals(void);

/* Whether a SIGHUP came of a terminal's closing, given that count from before it. */
bool signals_lost_terminal(int count);

#endif
