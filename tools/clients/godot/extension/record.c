/* The members of a public struct, as the properties of an object. */
#include "tools/clients/godot/extension/call.h"

#include <stdlib.h>
#include <string.h>

static void *member_of(void *record, size_t offset) {
    return (char *)record + offset;
}

static uint32_t *count_of(void *record, const bound_field *field) {
    return member_of(record, field->count_offset);
}

/* ---- What a record points to ---- */

static bool is_pointer(const bound_field *field) {
    return field->kind == FIELD_TEXT || field->kind == FIELD_BYTES || field->kind == FIELD_PLACES;
}

static void adopt(void *record, const bound_field *field) {
    void **pointer = member_of(record, field->offset);
    if (*pointer == NULL) {
        return;
    }
    const size_t size = field->kind == FIELD_TEXT ? strlen(*pointer) + 1
                        : field->kind == FIELD_BYTES
                            ? *count_of(record, field)
                            : *count_of(record, field) * 2 * sizeof(double);
    void *copy = size > 0 ? malloc(size) : NULL;
    *pointer = copy != NULL ? memcpy(copy, *pointer, size) : NULL;
}

void record_adopt(const bound_class *class, void *record) {
    for (const bound_property *each = class->properties; each->getter.name != NULL; each++) {
        if (is_pointer(each->getter.field)) {
            adopt(record, each->getter.field);
        }
    }
}

void record_release(const bound_class *class, void *record) {
    for (const bound_property *each = class->properties; each->getter.name != NULL; each++) {
        if (is_pointer(each->getter.field)) {
            free(*(void **)member_of(record, each->getter.field->offset));
        }
    }
}

/* ---- Reading ---- */

static void narrow(float *to, const double *from, size_t count) {
    for (size_t i = 0; to != NULL && i < count; i++) {
        to[i] = (float)from[i];
    }
}

static void give_vectors(bound_call *call, const double *from, size_t count, size_t width) {
    narrow(give_room(call, count), from, count * width);
}

static void give_ids(bound_call *call, const void *ids, size_t size) {
    void *room = give_room(call, size / sizeof(uint32_t));
    if (room != NULL) {
        memcpy(room, ids, size);
    }
}

void record_get(bound_call *call) {
    const bound_field *field = call->method->field;
    const void *member = member_of(call->self->data, field->offset);
    const void *pointed = is_pointer(field) ? *(void *const *)member : NULL;
    const size_t doubles = field->size / sizeof(double);
    double rotation[4];
    switch (field->kind) {
    case FIELD_U32:
        give_whole(call, *(const uint32_t *)member);
        break;
    case FIELD_I32:
        give_whole(call, *(const int32_t *)member);
        break;
    case FIELD_U64:
        give_whole(call, *(const int64_t *)member);
        break;
    case FIELD_FLAG:
        give_flag(call, *(const uint32_t *)member != 0);
        break;
    case FIELD_REAL:
        give_real(call, *(const double *)member * field->scale);
        break;
    case FIELD_NAME:
    case FIELD_TEXT:
        give_text(call, field->kind == FIELD_NAME ? member : pointed);
        break;
    case FIELD_VECTOR2:
    case FIELD_VECTOR3:
        narrow(call->result, member, doubles);
        break;
    case FIELD_HULL_POINT:
        hull_point_to_node(member, call->result);
        break;
    case FIELD_ROTATION:
        hull_rotation_to_node(member, rotation);
        narrow(call->result, rotation, 4);
        break;
    case FIELD_CELL:
        memcpy(call->result, member, field->size);
        break;
    case FIELD_IDS:
        give_ids(call, member, field->size);
        break;
    case FIELD_POINTS:
        give_vectors(call, member, doubles / 3, 3);
        break;
    case FIELD_TRAINS:
        give_vectors(call, member, doubles / 4, 4);
        break;
    case FIELD_BYTES:
        give_bytes(call, pointed, *count_of(call->self->data, field));
        break;
    case FIELD_PLACES:
        give_vectors(call, pointed, pointed != NULL ? *count_of(call->self->data, field) : 0, 2);
        break;
    }
}

/* ---- Writing ---- */

static void widen(double *to, const float *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
    }
}

static void set_places(bound_call *call, void **pointer, uint32_t *count) {
    const void *given = call->arguments[0];
    const size_t wanted = engine_count(TYPE(PACKED_VECTOR2_ARRAY), given);
    double *places = *pointer = call_take_doubles(call, 2 * wanted);
    *count = places != NULL ? (uint32_t)wanted : 0;
    if (places != NULL) {
        widen(places, engine.packed_vector2_array_operator_index_const(given, 0), 2 * wanted);
    }
}

static void set_pointer(bound_call *call, const bound_field *field) {
    void *record = call->self->data;
    void **pointer = member_of(record, field->offset);
    free(*pointer);
    if (field->kind == FIELD_PLACES) {
        set_places(call, pointer, count_of(record, field));
        return;
    }
    *pointer = field->kind == FIELD_TEXT ? (void *)argument_text(call, 0)
                                         : (void *)argument_bytes(call, 0, count_of(record, field));
    adopt(record, field);
}

void record_set(bound_call *call) {
    const bound_field *field = call->method->field;
    void *member = member_of(call->self->data, field->offset);
    union {
        uint32_t narrow;
        int64_t wide;
        double reals[3];
    } value;
    if (is_pointer(field)) {
        set_pointer(call, field);
        return;
    }
    if (field->kind == FIELD_U32) {
        value.narrow = (uint32_t)argument_whole(call, 0, 0, UINT32_MAX);
    } else if (field->kind == FIELD_U64) {
        value.wide = argument_whole(call, 0, INT64_MIN, INT64_MAX);
    } else if (field->kind == FIELD_REAL) {
        value.reals[0] = argument_real(call, 0) / field->scale;
    } else {
        widen(value.reals, call->arguments[0], field->size / sizeof(double));
    }
    if (!call->failed) {
        memcpy(member, &value, field->size);
    }
}
