#include "tools/clients/godot/extension/node.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Errors ---- */

static int64_t godot_error_of(tw_result result) {
    static const int64_t errors[] = {
        [TW_ERROR_ARGUMENT] = 31,   /* ERR_INVALID_PARAMETER */
        [TW_ERROR_MEMORY] = 6,      /* ERR_OUT_OF_MEMORY */
        [TW_ERROR_NOT_READY] = 3,   /* ERR_UNCONFIGURED */
        [TW_ERROR_NOT_FOUND] = 33,  /* ERR_DOES_NOT_EXIST */
        [TW_ERROR_EMPTY] = 33,      /* Likewise. */
        [TW_ERROR_NETWORK] = 20,    /* ERR_CANT_CREATE, as Godot's own servers give. */
        [TW_ERROR_UNSUPPORTED] = 2, /* ERR_UNAVAILABLE */
        [TW_ERROR_FILE] = 12,       /* ERR_FILE_CANT_OPEN */
        [TW_ERROR_FULL] = 44,       /* ERR_BUSY */
        [TW_ERROR_START] = 30,      /* ERR_INVALID_DATA */
        [TW_ERROR_RULES] = 43,      /* ERR_SCRIPT_FAILED */
    };
    return (size_t)result < sizeof errors / sizeof *errors ? errors[result] : 1; /* FAILED */
}

void call_fail(bound_call *call, tw_result result, const char *format, ...) {
    if (call->failed) {
        return;
    }
    call->failed = true;
    char cause[ERROR_CAPACITY], message[ERROR_CAPACITY + 200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const bound_method *method = call->method;
    snprintf(message, sizeof message, "%s.%s(): %s", method->owner, method->name, cause);
    engine.print_error(message, method->name, "Truewake", 0, false);
    if (call->self->class->record_size == 0) {
        memcpy(node_of(call->self)->error, cause, sizeof cause);
    }
    if (method->result.type == TYPE(INT) && method->result.class_name != NULL) {
        give_whole(call, godot_error_of(result));
    }
}

bool call_check(bound_call *call, tw_result result) {
    const bool is_servers = strcmp(call->method->owner, "TruewakeServer") == 0;
    if (result != TW_OK && is_servers) {
        call_fail(call, result, "%s", tw_server_error(call_server(call)));
    } else if (result == TW_ERROR_NOT_READY) {
        call_fail(call, result, "the client is not in a match yet; wait for its signal \"joined\"");
    } else if (result != TW_OK) {
        call_fail(call, result, "%s", tw_result_text(result));
    }
    return result == TW_OK;
}

bool call_found(bound_call *call, tw_result result) {
    return result == TW_OK ||
           (result != TW_ERROR_EMPTY && result != TW_ERROR_NOT_FOUND && call_check(call, result));
}

/* ---- Arguments ---- */

static const char *name_of(const bound_call *call, uint32_t index) {
    return call->method->parameters[index].name;
}

int64_t argument_whole(bound_call *call, uint32_t index, int64_t least, int64_t most) {
    const int64_t value = *(const int64_t *)call->arguments[index];
    if (value < least || value > most) {
        call_fail(call, TW_ERROR_ARGUMENT,
                  "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64, name_of(call, index),
                  least, most, value);
        return least;
    }
    return value;
}

static double check_finite(bound_call *call, uint32_t index, double value) {
    if (!isfinite(value)) {
        call_fail(call, TW_ERROR_ARGUMENT, "%s must be finite", name_of(call, index));
    }
    return value;
}

double argument_real(bound_call *call, uint32_t index) {
    return check_finite(call, index, *(const double *)call->arguments[index]);
}

void argument_place(bound_call *call, uint32_t index, double place[2]) {
    const float *vector = call->arguments[index];
    place[0] = check_finite(call, index, vector[0]);
    place[1] = check_finite(call, index, vector[2]);
}

const char *argument_text(bound_call *call, uint32_t index) {
    const char *text = call->texts[index] = engine_read_text(call->arguments[index]);
    if (text == NULL) {
        call_fail(call, TW_ERROR_MEMORY, "there is no memory for %s", name_of(call, index));
    }
    return text != NULL && text[0] != '\0' ? text : NULL;
}

const void *argument_bytes(bound_call *call, uint32_t index, uint32_t *size) {
    const size_t count = engine_count(TYPE(PACKED_BYTE_ARRAY), call->arguments[index]);
    if (count > INT32_MAX) {
        call_fail(call, TW_ERROR_ARGUMENT, "%s is too long", name_of(call, index));
    }
    *size = (uint32_t)count;
    return count > 0 ? engine.packed_byte_array_operator_index_const(call->arguments[index], 0)
                     : NULL;
}

const void *argument_record(bound_call *call, uint32_t index) {
    const char *wanted = call->method->parameters[index].class_name;
    const GDExtensionObjectPtr *slot = call->arguments[index];
    if (slot == NULL || *slot == NULL) {
        return NULL;
    }
    const bound_instance *instance = instance_of(*slot);
    if (instance == NULL || strcmp(instance->class->name, wanted) != 0) {
        call_fail(call, TW_ERROR_ARGUMENT, "%s must be a %s", name_of(call, index), wanted);
        return NULL;
    }
    return instance->data;
}

/* ---- Results ---- */

void give_whole(bound_call *call, int64_t value) {
    *(int64_t *)call->result = value;
}

void give_flag(bound_call *call, bool value) {
    *(GDExtensionBool *)call->result = value;
}

void give_real(bound_call *call, double value) {
    *(double *)call->result = value;
}

void give_text(bound_call *call, const char *text) {
    engine_write_text(call->result, text);
}

static void *check_memory(bound_call *call, void *memory, size_t count) {
    if (memory == NULL && count > 0) {
        call_fail(call, TW_ERROR_MEMORY, "there is no memory for the result");
    }
    return memory;
}

void *give_room(bound_call *call, size_t count) {
    return check_memory(call, engine_resize(call->method->result.type, call->result, count), count);
}

void give_bytes(bound_call *call, const void *bytes, size_t size) {
    void *room = give_room(call, bytes != NULL ? size : 0);
    if (room != NULL && bytes != NULL) {
        memcpy(room, bytes, size);
    }
}

void give_record(bound_call *call, const bound_class *class, const void *record) {
    bound_instance *instance = check_memory(call, instance_create(class, true), 1);
    if (instance != NULL) {
        record_adopt(class, memcpy(instance->data, record, class->record_size));
        engine.ref_set_object(call->result, instance->object);
    }
}

double *call_take_doubles(bound_call *call, size_t count) {
    return check_memory(call, count > 0 ? calloc(count, sizeof(double)) : NULL, count);
}

void give_outline(bound_call *call, double *corners, size_t count) {
    float *room = give_room(call, count);
    for (size_t i = 0; room != NULL && i < 2 * count; i++) {
        room[i] = (float)corners[i];
    }
    free(corners);
}

/* Godot's front faces are clockwise. */
void give_triangles(bound_call *call, double *triangles, size_t count, bool is_hull) {
    float *room = give_room(call, 3 * count);
    for (size_t corner = 0; room != NULL && corner < 3 * count; corner++) {
        const double *from = &triangles[3 * (corner + 2 - 2 * (corner % 3))];
        float *to = &room[3 * corner];
        for (int axis = 0; axis < 3; axis++) {
            to[axis] = (float)from[axis];
        }
        if (is_hull) {
            hull_point_to_node(from, to);
        }
    }
    free(triangles);
}

void hull_point_to_node(const double point[3], float turned[3]) {
    turned[0] = (float)-point[0];
    turned[1] = (float)point[1];
    turned[2] = (float)-point[2];
}

void hull_rotation_to_node(const double rotation[4], double turned[4]) {
    turned[0] = -rotation[2];
    turned[1] = rotation[3];
    turned[2] = rotation[0];
    turned[3] = -rotation[1];
}
