/* The admin interface: who may use it, and what each request does. */
#include "server/ops/admin.h"

#include "levels/file/source.h"
#include "levels/json/record.h"
#include "levels/text/suggest.h"
#include "platform/socket.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PREFIX "/admin/"
#define BEARER "Bearer "
#define FILE_NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

/* clang-format off */
#define TARGET_ROWS(X) \
    X(WHOLE, id,      "From the list", 1, INT64_C(1) << 53, UNSET) \
    X(TEXT,  account, "As their token names them", NAME_CAPACITY) \
    X(TEXT,  address, "IPv4, in figures", NAME_CAPACITY) \
    X(TEXT,  reason,  "What they are told", CLOSE_TEXT_CAPACITY) \
    X(WHOLE, seconds, "How long a ban lasts", 1, 1000000000, UNSET)
#define SAVE_ROWS(X) \
    X(TEXT, name, "Of the file, without its ending", NAME_CAPACITY)
RECORD_DECLARE(admin_target, TARGET_ROWS);
RECORD_DECLARE(admin_save, SAVE_ROWS);
RECORD_DEFINE(admin_target, TARGET_ROWS)
RECORD_DEFINE(admin_save, SAVE_ROWS)
/* clang-format on */

bool admin_fail(admin_call *call, int status, const char *path, const char *why) {
    call->status = status;
    return report_add(&call->report, "", path, "%s", why);
}

bool admin_read_body(admin_call *call, const sim_schema *schema, void *record) {
    json_file file = {.report = &call->report};
    record_init(schema, record);
    bool sound = json_open_text(&file, call->body[0] != '\0' ? call->body : "{}");
    if (sound) {
        const json_node root = json_root(&file);
        sound = json_read_record(&root, schema, record, NULL, NULL);
    }
    json_close(&file);
    return sound;
}

static uint64_t tick_of(const admin_call *call) {
    return world_tick(match_world(session_match(call->ops->session)));
}

static uint64_t now_ms_of(const admin_call *call) {
    return session_now_ms(call->ops->session);
}

/* ---- Players ---- */

static bool list_players(admin_call *call) {
    static const char *const states[] = {[ROSTER_VACANT] = "joining",
                                         [ROSTER_PLAYING] = "playing",
                                         [ROSTER_AWAY] = "away",
                                         [ROSTER_WATCHING] = "watching"};
    cJSON *list = cJSON_AddArrayToObject(call->reply, "players");
    member_info member;
    for (uint32_t cursor = 0; list && session_next_member(call->ops->session, &cursor, &member);) {
        sim_person person = {0};
        world_get_person(match_world(session_match(call->ops->session)), member.person, &person);
        cJSON *item = cJSON_CreateObject();
        cJSON_AddNumberToObject(item, "id", (double)member.number);
        cJSON_AddStringToObject(item, "name", member.profile->name);
        cJSON_AddStringToObject(item, "account", member.profile->account);
        cJSON_AddStringToObject(item, "address", member.profile->address);
        cJSON_AddStringToObject(item, "state", states[member.presence]);
        cJSON_AddNumberToObject(item, "person", member.person);
        cJSON_AddNumberToObject(item, "boat", person.boat);
        cJSON_AddItemToArray(list, item);
    }
    return true;
}

static ban_list *bans_of(const admin_call *call) {
    return auth_bans(host_auth(call->ops->subject.host));
}

/* A transport of the game's own has addresses of any form. */
static bool is_address(const admin_call *call, const char *text) {
    bool is_known = bans_hold(bans_of(call), BAN_ADDRESS, text, now_ms_of(call));
    member_info member;
    for (uint32_t cursor = 0; session_next_member(call->ops->session, &cursor, &member);) {
        is_known |= strcmp(member.profile->address, text) == 0;
    }
    return is_known || inet_pton(AF_INET, text, &(struct in_addr){0}) == 1;
}

static bool read_target(admin_call *call, admin_target *target) {
    if (!admin_read_body(call, admin_target_schema(), target)) {
        return false;
    }
    if (given(target->id) + (target->account[0] != '\0') + (target->address[0] != '\0') != 1) {
        return admin_fail(call, 400, "", "give one of id, account and address");
    }
    return target->address[0] == '\0' || is_address(call, target->address) ||
           admin_fail(call, 400, "address", "must be an IPv4 address in figures");
}

static bool is_target(const member_info *member, const admin_target *target) {
    return given(target->id)            ? member->number == (uint64_t)target->id
           : target->account[0] != '\0' ? strcmp(member->profile->account, target->account) == 0
                                        : strcmp(member->profile->address, target->address) == 0;
}

static uint32_t send_away(admin_call *call, const admin_target *target, uint32_t reason,
                          const char *usual_text) {
    uint32_t count = 0;
    member_info member;
    for (uint32_t cursor = 0; session_next_member(call->ops->session, &cursor, &member);) {
        if (is_target(&member, target)) {
            member_kick(member.member, reason,
                        target->reason[0] != '\0' ? target->reason : usual_text);
            count++;
        }
    }
    cJSON_AddNumberToObject(call->reply, "kicked", count);
    return count;
}

static bool is_timeless(admin_call *call, const admin_target *target) {
    return !given(target->seconds) ||
           admin_fail(call, 400, "seconds", "only a ban lasts for a time");
}

static bool kick(admin_call *call) {
    admin_target target;
    return read_target(call, &target) && is_timeless(call, &target) &&
           (send_away(call, &target, TW_CLOSE_KICKED, "kicked by an admin") > 0 ||
            admin_fail(call, 404, "", "there is no such player"));
}

/* ---- Bans ---- */

static const char *const ban_keys[] = {[BAN_ADDRESS] = "address", [BAN_ACCOUNT] = "account"};

/* An id stands for the account that their token names, or without a token for their address. */
static bool resolve(admin_call *call, admin_target *target, auth_ban *ban) {
    member_info member;
    for (uint32_t cursor = 0; session_next_member(call->ops->session, &cursor, &member);) {
        if (given(target->id) && is_target(&member, target)) {
            target->id = UNSET;
            snprintf(target->account, sizeof target->account, "%s",
                     profile_has_token(member.profile) ? member.profile->account : "");
            snprintf(target->address, sizeof target->address, "%s", member.profile->address);
        }
    }
    ban->kind = target->account[0] != '\0' ? BAN_ACCOUNT : BAN_ADDRESS;
    memcpy(ban->subject, ban->kind == BAN_ACCOUNT ? target->account : target->address,
           sizeof ban->subject);
    cJSON_AddStringToObject(call->reply, ban_keys[ban->kind], ban->subject);
    return ban->subject[0] != '\0' || admin_fail(call, 404, "", "there is no such player");
}

static bool ban(admin_call *call) {
    admin_target target;
    auth_ban entry;
    if (!read_target(call, &target) || !resolve(call, &target, &entry)) {
        return false;
    }
    entry.end_ms =
        given(target.seconds) ? now_ms_of(call) + (uint64_t)target.seconds * 1000 : UINT64_MAX;
    if (!bans_set(bans_of(call), &entry, now_ms_of(call))) {
        return admin_fail(call, 400, "", "the list of bans is full");
    }
    send_away(call, &target, TW_CLOSE_BANNED, "banned by an admin");
    return true;
}

static bool unban(admin_call *call) {
    admin_target target;
    auth_ban ended = {0};
    if (!read_target(call, &target) || !is_timeless(call, &target) ||
        !resolve(call, &target, &ended)) {
        return false;
    }
    return bans_hold(bans_of(call), ended.kind, ended.subject, now_ms_of(call))
               ? bans_set(bans_of(call), &ended, now_ms_of(call))
               : admin_fail(call, 404, "", "there is no such ban");
}

static bool list_bans(admin_call *call) {
    const ban_list *bans = bans_of(call);
    cJSON *list = cJSON_AddArrayToObject(call->reply, "bans");
    for (const auth_ban *each = bans->items; list && each < bans->items + bans->count; each++) {
        if (each->end_ms <= now_ms_of(call)) {
            continue;
        }
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, ban_keys[each->kind], each->subject);
        if (each->end_ms != UINT64_MAX) {
            const uint64_t seconds = (each->end_ms - now_ms_of(call) - 1) / 1000 + 1;
            cJSON_AddNumberToObject(item, "seconds", (double)seconds);
        }
        cJSON_AddItemToArray(list, item);
    }
    return true;
}

/* ---- The match ---- */

static bool command(admin_call *call) {
    tw_server *server = call->ops->subject.server;
    uint32_t created = 0;
    const tw_result result = tw_server_command(server, call->body, &created);
    if (created != 0) {
        cJSON_AddNumberToObject(call->reply, "created", created);
    }
    return result == TW_OK || admin_fail(call, 400, "", tw_server_error(server));
}

static bool save(admin_call *call) {
    admin_save order;
    if (!admin_read_body(call, admin_save_schema(), &order)) {
        return false;
    }
    if (order.name[strspn(order.name, FILE_NAME_LETTERS)] != '\0') {
        return admin_fail(call, 400, "name", "may hold only ASCII letters, digits, - and _");
    }
    if (order.name[0] == '\0') {
        snprintf(order.name, sizeof order.name, "save-%" PRIu64, tick_of(call));
    }
    const char *folder = call->ops->settings.save_dir;
    char path[SOURCE_PATH_CAPACITY + NAME_CAPACITY];
    snprintf(path, sizeof path, "%s/%s.twr", folder != NULL ? folder : ".", order.name);
    sim_problem problem;
    cJSON_AddStringToObject(call->reply, "file", path);
    return call->ops->subject.save(call->ops->subject.server, path, &problem) ||
           admin_fail(call, 500, problem.path, problem.message);
}

bool admin_require_no_body(admin_call *call) {
    cJSON *body =
        call->body[0] != '\0' ? cJSON_ParseWithOpts(call->body, NULL, true) : cJSON_CreateObject();
    const bool is_empty = cJSON_IsObject(body) && body->child == NULL;
    cJSON_Delete(body);
    return is_empty || admin_fail(call, 400, "", "the body must be {} or nothing");
}

static bool drain(admin_call *call) {
    if (!admin_require_no_body(call)) {
        return false;
    }
    session_drain(call->ops->session);
    return true;
}

/* ---- Requests ---- */

static const struct admin_action {
    const char *method, *name;
    bool (*act)(admin_call *call);
} actions[] = {
    {"GET", "players", list_players}, {"POST", "kick", kick},
    {"GET", "bans", list_bans},       {"POST", "ban", ban},
    {"POST", "unban", unban},         {"POST", "command", command},
    {"POST", "save", save},           {"POST", "drain", drain},
    {"POST", "reload", admin_reload}, {"POST", "message", admin_message},
    {"POST", "export", admin_export}, {"POST", "erase", admin_erase},
    {"POST", "level", admin_level},
};

static bool dispatch(admin_call *call, const http_request *request, http_response *response) {
    suggestion guess = {.typed = request->path + strlen(PREFIX)};
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        if (strcmp(guess.typed, actions[i].name) != 0) {
            suggest_offer(&guess, actions[i].name);
            continue;
        }
        if (strcmp(request->method, actions[i].method) != 0) {
            http_add_header(response, "Allow", actions[i].method);
            return admin_fail(call, 405, "",
                              actions[i].method[0] == 'G'
                                  ? "that method has no meaning here; use GET"
                                  : "that method has no meaning here; use POST");
        }
        if (strlen(request->body) != request->body_size) {
            return admin_fail(call, 400, "", "the body must be JSON in UTF-8");
        }
        return session_has_stopped(call->ops->session)
                   ? admin_fail(call, 503, "", "the match has stopped")
                   : actions[i].act(call);
    }
    call->status = 404;
    return report_add(&call->report, "", "", "there is no such action%s", suggest_hint(&guess));
}

void admin_respond(admin_call *call, bool succeeded, http_response *response) {
    if (!succeeded) {
        cJSON_Delete(call->reply);
        call->reply = cJSON_CreateObject();
        cJSON_AddStringToObject(call->reply, "error", call->report.lines[0]);
        response->status = call->status;
    }
    if (cJSON_IsObject(call->reply)) {
        cJSON_AddNumberToObject(call->reply, "tick", (double)tick_of(call));
    }
    ops_reply(response, call->reply);
}

void admin_act(server_ops *ops, const http_request *request, http_response *response) {
    admin_call call = {ops, request->body, cJSON_CreateObject(), .status = 400};
    const bool succeeded = dispatch(&call, request, response);
    if (succeeded && strcmp(request->method, "POST") == 0) {
        ops_log(ops, TW_LOG_INFO, "admin at %s: %s %.400s", request->peer,
                request->path + strlen(PREFIX), request->body);
    }
    response->ticket = call.ticket;
    if (call.ticket != 0) {
        cJSON_Delete(call.reply);
    } else {
        admin_respond(&call, succeeded, response);
    }
}

/* Digests are compared, so the time that this takes tells nothing of the secret. */
static bool has_secret(const http_request *request, const char *secret) {
    char header[sizeof BEARER + OPS_MAX_SECRET_BYTES];
    if (!http_get_header(request, "authorization", header, sizeof header) ||
        strncasecmp(header, BEARER, strlen(BEARER)) != 0) {
        return false;
    }
    const secret_digest offered = secret_digest_of(header + strlen(BEARER));
    const secret_digest due = secret_digest_of(secret);
    return memcmp(&offered, &due, sizeof due) == 0;
}

void admin_answer(void *context, const http_request *request, http_response *response) {
    server_ops *ops = context;
    const ops_settings *settings = &ops->settings;
    if (settings->admin_secret == NULL) {
        http_refuse(response, 404, "The admin interface is off: see --admin-secret.");
    } else if (!ops_allow(request, settings->public_admin, "--public-admin", response)) {
        ops->admin_refusals++;
    } else if (!has_secret(request, settings->admin_secret)) {
        ops->admin_refusals++;
        http_add_header(response, "WWW-Authenticate", "Bearer");
        http_refuse(response, 401, "This needs the header Authorization: Bearer SECRET.");
    } else {
        admin_act(ops, request, response);
    }
}
