#include "server/http/files.h"

#include "platform/folder.h"
#include "sim/number/assert.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>
#include <xxhash.h>

enum {
    HEADER_CAPACITY = 256,
};

#define PAGE "index.html"
#define PACKED ".gz"

typedef struct http_file {
    struct http_file *next;
    const char *path; /* As a request gives it. */
    const char *type;
    char tag[FILES_TAG_CAPACITY];
    size_t size;
    uint8_t data[]; /* And then the path. */
} http_file;

static const struct {
    const char *ending, *type;
} types[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".glsl", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".map", "application/json"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".webp", "image/webp"},
    {".ico", "image/x-icon"},
    {".woff2", "font/woff2"},
    {".glb", "model/gltf-binary"},
    {".ogg", "audio/ogg"},
    {".mp3", "audio/mpeg"},
};

static const char no_client_page[] =
    "<!doctype html><meta charset=utf-8><title>Truewake</title><h1>Truewake</h1>"
    "<p>The server is running, but its browser client has not been built. "
    "Run <code>make web</code>, and start the server again.";

static bool ends_with(const char *text, size_t length, const char *ending) {
    return length >= strlen(ending) &&
           memcmp(text + length - strlen(ending), ending, strlen(ending)) == 0;
}

/* Null for a file that is not served. */
static const char *type_of(const char *path) {
    size_t length = strlen(path);
    length -= ends_with(path, length, PACKED) ? strlen(PACKED) : 0;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (ends_with(path, length, types[i].ending)) {
            return types[i].type;
        }
    }
    return NULL;
}

/* ---- Loading ---- */

void files_make_tag(const uint8_t *data, size_t size, char tag[FILES_TAG_CAPACITY]) {
    snprintf(tag, FILES_TAG_CAPACITY, "\"%016" PRIx64 "\"", XXH3_64bits(data, size));
}

static bool load_file(http_files *files, const char *path, const char *served_as, size_t size,
                      sim_problem *problem) {
    ASSERT(files->count <= FILES_MAX_COUNT && files->bytes <= FILES_MAX_BYTES);
    if (files->count == FILES_MAX_COUNT || size > FILES_MAX_BYTES - files->bytes) {
        return problem_set(problem, path, "a client may have at most %d files and %d MiB",
                           FILES_MAX_COUNT, FILES_MAX_BYTES >> 20);
    }
    http_file *file = malloc(sizeof *file + size + strlen(served_as) + 1);
    FILE *stream = file != NULL ? disk_open(path, false) : NULL;
    if (stream == NULL) {
        problem_set(problem, path, "%s", strerror(errno));
        free(file);
        return false;
    }
    file->size = fread(file->data, 1, size, stream);
    fclose(stream);
    file->path = memcpy(file->data + size, served_as, strlen(served_as) + 1);
    file->type = type_of(path);
    files_make_tag(file->data, file->size, file->tag);
    file->next = files->first;
    files->first = file;
    files->count++;
    files->bytes += size;
    return file->size == size || problem_set(problem, path, "cannot be read");
}

/* `path` is a buffer, whose part from `root_length` on is what a request calls the folder. */
static bool load_folder(http_files *files, char *path, size_t root_length, sim_problem *problem) {
    open_folder *folder = folder_open(path);
    if (folder == NULL) {
        return problem_set(problem, path, "%s", strerror(errno));
    }
    const size_t length = strlen(path);
    ASSERT(root_length <= length && length < FILES_PATH_CAPACITY);
    const size_t room = FILES_PATH_CAPACITY - length;
    bool ok = true;
    for (const char *name; ok && (name = folder_next(folder)) != NULL;) {
        disk_facts facts;
        if (name[0] == '.' || (size_t)snprintf(path + length, room, "/%s", name) >= room ||
            !disk_examine_link(path, &facts)) {
            continue;
        }
        if (facts.is_folder) {
            ok = load_folder(files, path, root_length, problem);
        } else if (facts.is_file && type_of(path) != NULL) {
            ok = load_file(files, path, path + root_length, (size_t)facts.size, problem);
        }
    }
    folder_close(folder);
    return ok;
}

bool files_load(http_files *files, const char *root, sim_problem *problem) {
    char path[FILES_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s", root);
    return load_folder(files, path, strlen(path), problem) &&
           (files_have_page(files) || problem_set(problem, root, "holds no " PAGE));
}

void files_free(http_files *files) {
    while (files->first != NULL) {
        http_file *file = files->first;
        files->first = file->next;
        free(file);
    }
}

bool files_find_root(char root[FILES_PATH_CAPACITY]) {
    static const char *const places[] = {"web", "../share/truewake/web"};
    char executable[FILES_PATH_CAPACITY];
    if (uv_exepath(executable, &(size_t){sizeof executable}) != 0) {
        return false;
    }
    path_use_slashes(executable);
    executable[path_file_name(executable) - executable] = '\0';
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        if (snprintf(root, FILES_PATH_CAPACITY, "%s%s/" PAGE, executable, places[i]) <
                FILES_PATH_CAPACITY &&
            disk_has(root)) {
            *strrchr(root, '/') = '\0';
            return true;
        }
    }
    return false;
}

/* ---- Answering ---- */

static const http_file *find(const http_files *files, const char *path, const char *ending) {
    const size_t length = strlen(path);
    const http_file *file = files->first;
    while (file != NULL &&
           (strncmp(file->path, path, length) != 0 || strcmp(file->path + length, ending) != 0)) {
        file = file->next;
    }
    return file;
}

bool files_have_page(const http_files *files) {
    return find(files, "/", PAGE) != NULL;
}

static bool header_has(const http_request *request, const char *name, const char *word) {
    char value[HEADER_CAPACITY];
    return http_get_header(request, name, value, sizeof value) && strstr(value, word) != NULL;
}

void files_answer_tagged(const http_request *request, const char *tag, http_response *response) {
    http_add_header(response, "ETag", tag);
    response->status = header_has(request, "if-none-match", tag) ? 304 : 200;
}

void files_answer(const http_files *files, const http_request *request, http_response *response) {
    const char *path = request->path;
    const size_t length = strlen(path);
    const http_file *file = find(files, path, ends_with(path, length, "/") ? PAGE : "");
    if (file == NULL && strcmp(path, "/") == 0) {
        response->type = type_of(PAGE);
        http_print(response, "%s\n", no_client_page);
        return;
    }
    if (file == NULL || ends_with(path, length, PACKED)) {
        http_refuse(response, 404, "Nothing is here.");
        return;
    }
    const http_file *packed = find(files, file->path, PACKED);
    if (packed != NULL && header_has(request, "accept-encoding", "gzip")) {
        file = packed;
        http_add_header(response, "Content-Encoding", "gzip");
    }
    http_add_header(response, "Vary", "Accept-Encoding");
    files_answer_tagged(request, file->tag, response);
    response->type = file->type;
    response->constant = file->data;
    response->constant_size = file->size;
}
