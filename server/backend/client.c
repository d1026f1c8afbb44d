#include "server/backend/client.h"

#include "net/record/buffer.h"
#include "platform/disk.h"
#include "platform/thread.h"
#include "server/backend/trust.h"

#include <cJSON.h>
#include <curl/curl.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    MAX_CONNECTIONS = 32, /* Further posts wait their turn, within their time. */
    MAX_HEADER_BYTES = 64 << 10,
    IDLE_POLL_MS = 60000,
    NS_PER_MS = 1000000,
};

typedef struct backend_request {
    struct backend_request *next;
    uint32_t id;
    uint64_t deadline_ns;
    size_t header_bytes;
    byte_writer answer;
    backend_outcome outcome;
    char address[BACKEND_ADDRESS_CAPACITY];
    char json[];
} backend_request;

typedef struct request_queue {
    backend_request *first, *last;
} request_queue;

struct backend_client {
    backend_settings settings;
    CURLM *multi;
    struct curl_slist *headers;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_closing;

    pthread_mutex_t lock; /* Held only to link or unlink a request. */
    request_queue waiting, done;

    CURL *transfers[MAX_CONNECTIONS]; /* The thread's own. Null ones are free. */
};

/* ---- Queues ---- */

static void enqueue(backend_client *client, request_queue *queue, backend_request *request) {
    request->next = NULL;
    pthread_mutex_lock(&client->lock);
    *(queue->first != NULL ? &queue->last->next : &queue->first) = request;
    queue->last = request;
    pthread_mutex_unlock(&client->lock);
}

static backend_request *dequeue(backend_client *client, request_queue *queue) {
    pthread_mutex_lock(&client->lock);
    backend_request *request = queue->first;
    queue->first = request != NULL ? request->next : NULL;
    pthread_mutex_unlock(&client->lock);
    return request;
}

static void conclude(backend_client *client, backend_request *request, backend_outcome outcome) {
    twr_buffer_free(&request->answer);
    request->outcome = outcome;
    enqueue(client, &client->done, request);
}

/* ---- A transfer. A callback that takes less than it is given ends it. ---- */

static size_t on_header(const char *bytes, size_t one, size_t size, void *context) {
    (void)bytes, (void)one;
    backend_request *request = context;
    request->header_bytes += size;
    return request->header_bytes <= MAX_HEADER_BYTES ? size : 0;
}

static size_t on_body(const char *bytes, size_t one, size_t size, void *context) {
    (void)one;
    byte_writer *answer = context;
    return twr_buffer_put(answer, bytes, size) && answer->size <= BACKEND_MAX_BODY_BYTES ? size : 0;
}

/* libcurl follows no redirect unless it is told to. It would post again if a connection that it had
 * kept turned out to be closed, and so the backend could get a call twice. */
static bool configure(const backend_client *client, CURL *transfer, backend_request *request,
                      long timeout_ms) {
    return !(curl_easy_setopt(transfer, CURLOPT_PRIVATE, request) ||
             curl_easy_setopt(transfer, CURLOPT_URL, request->address) ||
             curl_easy_setopt(transfer, CURLOPT_PROXY, "") ||
             curl_easy_setopt(transfer, CURLOPT_FORBID_REUSE, 1L) ||
             curl_easy_setopt(transfer, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1) ||
             curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L) ||
             curl_easy_setopt(transfer, CURLOPT_TIMEOUT_MS, timeout_ms) ||
             curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, client->headers) ||
             curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, &request->json[0]) ||
             curl_easy_setopt(transfer, CURLOPT_HEADERFUNCTION, on_header) ||
             curl_easy_setopt(transfer, CURLOPT_HEADERDATA, request) ||
             curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, on_body) ||
             curl_easy_setopt(transfer, CURLOPT_WRITEDATA, &request->answer) ||
             !trust_configure(transfer, client->settings.ca_file));
}

/* Null if the request has had its outcome instead. */
static CURL *start(backend_client *client, backend_request *request) {
    const uint64_t now_ns = uv_hrtime();
    if (now_ns + NS_PER_MS > request->deadline_ns) {
        conclude(client, request, backend_timed_out(client->settings.timeout_ms));
        return NULL;
    }
    CURL *transfer = curl_easy_init();
    if (transfer == NULL ||
        !configure(client, transfer, request,
                   (long)((request->deadline_ns - now_ns) / NS_PER_MS)) ||
        curl_multi_add_handle(client->multi, transfer) != CURLM_OK) {
        curl_easy_cleanup(transfer);
        conclude(client, request, backend_failure("out of memory"));
        return NULL;
    }
    return transfer;
}

static backend_outcome judge(const backend_client *client, CURL *transfer,
                             const backend_request *request, CURLcode code) {
    long status = 0;
    curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);
    if (code == CURLE_OK || request->answer.size > BACKEND_MAX_BODY_BYTES) {
        return backend_judge((uint32_t)status, request->answer.data, request->answer.size);
    }
    if (code == CURLE_OPERATION_TIMEDOUT) {
        return backend_timed_out(client->settings.timeout_ms);
    }
    if (request->header_bytes > MAX_HEADER_BYTES) {
        return backend_failure("the answer has over %d KiB of headers", MAX_HEADER_BYTES >> 10);
    }
    code = code == CURLE_ABORTED_BY_CALLBACK ? CURLE_PEER_FAILED_VERIFICATION
                                             : code; /* See trust.h. */
    return backend_failure("%s", code == CURLE_UNSUPPORTED_PROTOCOL ? "the answer is not HTTP"
                                                                    : curl_easy_strerror(code));
}

static void finish(backend_client *client, CURL *transfer, CURLcode code) {
    char *private = NULL;
    curl_easy_getinfo(transfer, CURLINFO_PRIVATE, &private);
    backend_request *request = (backend_request *)(void *)private;
    const backend_outcome outcome = judge(client, transfer, request, code);
    for (int i = 0; i < MAX_CONNECTIONS; i++) {
        client->transfers[i] = client->transfers[i] != transfer ? client->transfers[i] : NULL;
    }
    curl_multi_remove_handle(client->multi, transfer);
    curl_easy_cleanup(transfer);
    conclude(client, request, outcome);
}

/* ---- The thread ---- */

/* All have the same time, so a request's turn comes by its deadline. */
static void start_waiting(backend_client *client) {
    for (CURL **slot = client->transfers; slot < client->transfers + MAX_CONNECTIONS; slot++) {
        for (backend_request *request;
             *slot == NULL && (request = dequeue(client, &client->waiting)) != NULL;) {
            *slot = start(client, request);
        }
    }
}

static void *run(void *context) {
    backend_client *client = context;
    /* Or else, on a busy machine, it would take the core from the tick that wakes it. */
    thread_avoid_preempting();
    while (!client->is_closing) {
        int count = 0;
        curl_multi_perform(client->multi, &count);
        for (const CURLMsg *ended; (ended = curl_multi_info_read(client->multi, &count)) != NULL;) {
            finish(client, ended->easy_handle, ended->data.result);
        }
        start_waiting(client);
        curl_multi_poll(client->multi, NULL, 0, IDLE_POLL_MS, NULL);
    }
    for (int i = 0; i < MAX_CONNECTIONS; i++) {
        if (client->transfers[i] != NULL) {
            finish(client, client->transfers[i], CURLE_ABORTED_BY_CALLBACK);
        }
    }
    return NULL;
}

static bool start_thread(backend_client *client) {
    client->has_thread = thread_start(&client->thread, run, client) == 0;
    return client->has_thread;
}

/* ---- The caller's side ---- */

/* An empty Expect keeps libcurl from waiting for leave to send a body. */
static bool list_headers(backend_client *client) {
    client->headers = curl_slist_append(NULL, "Content-Type: application/json");
    return client->headers != NULL &&
           curl_slist_append(client->headers, "Accept: application/json") != NULL &&
           curl_slist_append(client->headers, "Expect:") != NULL;
}

backend_client *backend_open(const backend_settings *settings, sim_problem *problem) {
    if (!backend_check_url(settings->url, problem)) {
        return NULL;
    }
    if (settings->ca_file != NULL && !disk_can_read(settings->ca_file)) {
        problem_set(problem, settings->ca_file, "cannot read it: %s", strerror(errno));
        return NULL;
    }
    backend_client *client = calloc(1, sizeof *client);
    if (client == NULL || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
        problem_set(problem, "backend", "libcurl cannot start");
        free(client);
        return NULL;
    }
    client->settings = *settings;
    pthread_mutex_init(&client->lock, NULL);
    client->multi = curl_multi_init();
    if (client->multi == NULL || !list_headers(client) || !start_thread(client)) {
        problem_set(problem, "backend", "its thread cannot start");
        backend_close(client);
        return NULL;
    }
    return client;
}

void backend_close(backend_client *client) {
    if (client == NULL) {
        return;
    }
    if (client->has_thread) {
        client->is_closing = true;
        curl_multi_wakeup(client->multi);
        pthread_join(client->thread, NULL);
    }
    for (backend_request *request; (request = dequeue(client, &client->waiting)) != NULL ||
                                   (request = dequeue(client, &client->done)) != NULL;) {
        cJSON_free(request->outcome.body);
        free(request);
    }
    curl_multi_cleanup(client->multi);
    curl_slist_free_all(client->headers);
    curl_global_cleanup();
    pthread_mutex_destroy(&client->lock);
    free(client);
}

bool backend_post(backend_client *client, uint32_t id, const char *path, const char *json) {
    const size_t size = strlen(json) + 1;
    backend_request *request = calloc(1, sizeof *request + size);
    if (request == NULL) {
        return false;
    }
    request->id = id;
    request->deadline_ns = uv_hrtime() + (uint64_t)client->settings.timeout_ms * NS_PER_MS;
    backend_join(request->address, client->settings.url, path);
    memcpy(request->json, json, size);
    enqueue(client, &client->waiting, request);
    curl_multi_wakeup(client->multi);
    return true;
}

bool backend_take(backend_client *client, uint32_t *id, backend_outcome *outcome) {
    backend_request *request = dequeue(client, &client->done);
    if (request == NULL) {
        return false;
    }
    *id = request->id;
    *outcome = request->outcome;
    free(request);
    return true;
}
