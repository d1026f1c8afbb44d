/* The kinds of file that users type. Each function fills an open object with that kind's schema. */
#ifndef TOOLS_CLI_SCHEMA_DOCUMENTS_H
#define TOOLS_CLI_SCHEMA_DOCUMENTS_H

#include "tools/cli/json_line.h"

void document_class(json_line *line);
void document_level(json_line *line);
void document_scenario(json_line *line);
void document_config(json_line *line);

#endif
