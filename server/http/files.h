/* The browser client's files. They are read once, at the start, so no request names a path on the
 * disk. Links, hidden files and types that a page has no use for are left out.
 *
 * libwebsockets' mounts would give up all of that. They open and read a file for each request, on
 * the thread that ticks; they follow links and serve hidden files; they do not send NAME.gz for
 * NAME; and their ETag is a file's size and time, where ours is a hash of its bytes. */
#ifndef SERVER_HTTP_FILES_H
#define SERVER_HTTP_FILES_H

#include "server/http/route.h"

enum {
    FILES_MAX_BYTES = 256 << 20,
    FILES_MAX_COUNT = 4096,
    FILES_PATH_CAPACITY = 4096,
    FILES_TAG_CAPACITY = sizeof "\"0123456789abcdef\"",
};

typedef struct http_files {
    struct http_file *first;
    size_t count, bytes;
} http_files;

/* `files` starts zeroed. Even after a failure, it is fit to be freed. */
bool files_load(http_files *files, const char *root, sim_problem *problem);
void files_free(http_files *files);

bool files_have_page(const http_files *files);

/* Answers a GET. NAME.gz stands in for NAME where the browser takes gzip. */
void files_answer(const http_files *files, const http_request *request, http_response *response);

/* An ETag, and the status and header that go with it: 304 if the browser has those bytes. */
void files_make_tag(const uint8_t *data, size_t size, char tag[FILES_TAG_CAPACITY]);
void files_answer_tagged(const http_request *request, const char *tag, http_response *response);

/* The client that came with this executable: `web` beside it, or `share/truewake/web` beside its
 * folder. False if there is none. */
bool files_find_root(char root[FILES_PATH_CAPACITY]);

#endif
