/* The life of the ops, and the two routes that anyone may ask. */
#include "server/ops/ops_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    HEALTHY_GAP_NS = 1000000000,
    LOG_LINE_CAPACITY = 1024,
    RESERVATION_SECONDS = 60, /* Unless `idle_seconds` says otherwise. */
};

void ops_log(const server_ops *ops, uint32_t level, const char *format, ...) {
    char text[LOG_LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tw_server_log(ops->subject.server, level, text);
}

/* A proxy on this machine makes everyone come from loopback, but it usually says so. */
static bool is_local(const http_request *request) {
    return request->from_loopback && !http_has_header(request, "x-forwarded-for") &&
           !http_has_header(request, "forwarded");
}

bool ops_allow(const http_request *request, bool is_public, const char *option,
               http_response *response) {
    if (is_public || is_local(request)) {
        return true;
    }
    response->status = 403;
    http_print(response, "Other machines may ask for this only with %s.\n", option);
    return false;
}

void ops_reply(http_response *response, cJSON *tree) {
    char *text = cJSON_PrintUnformatted(tree);
    response->type = "application/json";
    response->failed |= text == NULL;
    http_print(response, "%s\n", text != NULL ? text : "");
    cJSON_free(text);
    cJSON_Delete(tree);
}

/* A tick that hangs holds up the loop too, and then there is no answer at all. */
static bool is_healthy(const server_ops *ops) {
    return !session_has_stopped(ops->session) && uv_hrtime() - ops->ticked_ns < HEALTHY_GAP_NS;
}

static void answer_health(void *context, const http_request *request, http_response *response) {
    (void)request;
    if (is_healthy(context)) {
        http_print(response, "ok\n");
    } else {
        http_refuse(response, 503, "The match is not ticking.");
    }
}

saving_status ops_saving(const server_ops *ops) {
    return ops->subject.describe_saving(ops->subject.server);
}

static void answer_status(void *context, const http_request *request, http_response *response) {
    (void)request;
    const server_ops *ops = context;
    const query_reply summary = host_summary(ops->subject.host);
    const sim_schema *schema = query_reply_schema();
    cJSON *status = cJSON_CreateObject();
    for (size_t i = 0; i < schema->field_count; i++) {
        const sim_field *field = &schema->fields[i];
        const void *value = (const char *)&summary + field->offset;
        if (field->kind == FIELD_TEXT) {
            cJSON_AddStringToObject(status, field->name, value);
        } else if (field->kind == FIELD_FLAG) {
            cJSON_AddBoolToObject(status, field->name, *(const int64_t *)value != 0);
        } else {
            cJSON_AddNumberToObject(status, field->name, (double)*(const int64_t *)value);
        }
    }
    cJSON_AddNumberToObject(status, "boats",
                            world_count(match_world(session_match(ops->session)), ENTITY_BOAT));
    cJSON_AddNumberToObject(status, "uptime", (double)(uv_hrtime() - ops->started_ns) / 1e9);
    cJSON_AddBoolToObject(status, "healthy", is_healthy(ops));
    cJSON_AddBoolToObject(status, "saving", ops_saving(ops).saving);
    http_add_header(response, "Access-Control-Allow-Origin", "*");
    ops_reply(response, status);
}

bool ops_check(const ops_settings *settings, bool has_http, sim_problem *problem) {
    const char *secret = settings->admin_secret;
    if (secret == NULL) {
        return !settings->public_admin ||
               problem_set(problem, "public_admin", "needs an admin secret");
    }
    size_t length = 0;
    while (secret[length] > ' ' && secret[length] <= '~') {
        length++;
    }
    if (secret[length] != '\0' || length < OPS_MIN_SECRET_BYTES || length > OPS_MAX_SECRET_BYTES) {
        return problem_set(problem, "admin_secret",
                           "must be %d to %d ASCII characters, with no spaces",
                           OPS_MIN_SECRET_BYTES, OPS_MAX_SECRET_BYTES);
    }
    return has_http || problem_set(problem, "admin_secret", "needs the HTTP port");
}

static void add_routes(server_ops *ops, http_server *http) {
    const http_route routes[] = {
        {"GET", "/healthz", ops, answer_health},  {"GET", "/status", ops, answer_status},
        {"GET", "/metrics", ops, metrics_answer}, {"GET", "/admin/*", ops, admin_answer},
        {"POST", "/admin/*", ops, admin_answer},
    };
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++) {
        http_add_route(http, &routes[i]);
    }
    if (ops->settings.public_admin && !http_describe(http)->secure) {
        ops_log(ops, TW_LOG_WARNING,
                "the admin interface is public without TLS, so its secret can be read "
                "on the way");
    }
}

server_ops *ops_open(const ops_subject *subject, const ops_settings *settings,
                     sim_problem *problem) {
    server_ops *ops = calloc(1, sizeof *ops);
    if (ops == NULL) {
        problem_set(problem, "", "out of memory");
        return NULL;
    }
    ops->settings = *settings;
    ops->subject = *subject;
    ops->session = host_session(subject->host);
    ops->started_ns = ops->ticked_ns = uv_hrtime();
    if (settings->agones_port != 0) {
        const double wait =
            settings->idle_seconds > 0 ? settings->idle_seconds : RESERVATION_SECONDS;
        ops->agones = agones_start(settings->agones_port, wait, problem);
        if (ops->agones == NULL) {
            free(ops);
            return NULL;
        }
    }
    if (host_http(subject->host) != NULL) {
        add_routes(ops, host_http(subject->host));
    }
    return ops;
}

/* Those who are joining or may yet return count too. */
static uint32_t count_places(const server_session *session, bool of_own_bots) {
    uint32_t count = 0;
    member_info member;
    for (uint32_t cursor = 0; session_next_member(session, &cursor, &member);) {
        count += !member.spectator && member.profile->own_bot == of_own_bots;
    }
    return count;
}

static void end_if_deserted(server_ops *ops, uint32_t places) {
    const uint64_t now_ms = session_now_ms(ops->session);
    const double idle_ms = ops->settings.idle_seconds * 1000;
    const bool is_newly_allocated =
        ops->occupied_ms == 0 && ops->agones != NULL && agones_is_allocated(ops->agones);
    if (places > 0 || is_newly_allocated) {
        ops->occupied_ms = now_ms;
    } else if (session_is_draining(ops->session) ||
               (idle_ms > 0 && ops->occupied_ms > 0 &&
                (double)(now_ms - ops->occupied_ms) >= idle_ms)) {
        ops_log(ops, TW_LOG_INFO, "no player is left, so the match ends");
        session_end(ops->session);
    }
}

void ops_tick(server_ops *ops, uint64_t busy_ns) {
    int bucket = 0;
    while (bucket < TICK_BUCKETS && busy_ns > (uint64_t)FIRST_BUCKET_NS << bucket) {
        bucket++;
    }
    ops->tick_counts[bucket]++;
    ops->busy_ns += busy_ns;
    ops->ticked_ns = uv_hrtime();

    const uint32_t places = count_places(ops->session, false);
    const uint32_t capacity = session_max_players(ops->session) - count_places(ops->session, true);
    sim_problem trouble;
    if (ops->agones != NULL && !agones_tick(ops->agones, places, capacity, &trouble)) {
        ops_log(ops, TW_LOG_WARNING, "%s", trouble.message);
    }
    if (!session_is_over(ops->session)) {
        end_if_deserted(ops, places);
    }
}

void ops_close(server_ops *ops) {
    sim_problem trouble;
    if (ops != NULL && ops->agones != NULL && !agones_finish(ops->agones, &trouble)) {
        ops_log(ops, TW_LOG_WARNING, "%s", trouble.message);
    }
    free(ops);
}
