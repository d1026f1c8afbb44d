/* Secrets that commands read from files, and never print. */
#ifndef TOOLS_CLI_TOKEN_SECRET_FILE_H
#define TOOLS_CLI_TOKEN_SECRET_FILE_H

#include "server/auth/key.h"

/* The file's text without the white space around it, to be freed; or null. */
char *secret_file_read(const char *path, sim_problem *problem);

bool secret_file_read_key(const char *path, server_key *key, sim_problem *problem);

#endif
