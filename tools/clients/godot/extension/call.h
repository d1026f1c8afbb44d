/* A call from a script: its arguments, its result and its errors. */
#ifndef TOOLS_CLIENTS_GODOT_EXTENSION_CALL_H
#define TOOLS_CLIENTS_GODOT_EXTENSION_CALL_H

#include "sim/schema/problem.h"
#include "tools/clients/godot/extension/binding.h"

struct bound_call {
    const bound_method *method;
    bound_instance *self;
    const void *const *arguments;
    void *result; /* It starts as its type's default. */
    bool failed;
    char *texts[MAX_PARAMETERS]; /* They are freed after the call. */
};

/* Gives a Godot error. If the method returns an Error, it is the one that matches `result`. */
void call_fail(bound_call *call, tw_result result, const char *format, ...) PRINTF_LIKE(3);

/* For any call: true for TW_OK, and otherwise an error with the library's words. */
bool call_check(bound_call *call, tw_result result);

/* The same for a query, but that there is no such thing is no error. */
bool call_found(bound_call *call, tw_result result);

/* An argument that is out of range fails the call. */
int64_t argument_whole(bound_call *call, uint32_t index, int64_t least, int64_t most);
double argument_real(bound_call *call, uint32_t index);
void argument_place(bound_call *call, uint32_t index, double place[2]); /* Of a Vector3: x and z. */
const char *argument_text(bound_call *call, uint32_t index);            /* Null for "". */
const void *argument_bytes(bound_call *call, uint32_t index, uint32_t *size);
const void *argument_record(bound_call *call, uint32_t index); /* Or null. */

void give_whole(bound_call *call, int64_t value);
void give_flag(bound_call *call, bool value);
void give_real(bound_call *call, double value);
void give_text(bound_call *call, const char *text);
void give_bytes(bound_call *call, const void *bytes, size_t size);
void give_record(bound_call *call, const bound_class *class, const void *record);

/* Sizes the result, which is a packed array, and gives its first element; or null. */
void *give_room(bound_call *call, size_t count);

/* Room for a library call to fill, or null. The next two free it. */
double *call_take_doubles(bound_call *call, size_t count);
void give_outline(bound_call *call, double *corners, size_t count);
void give_triangles(bound_call *call, double *triangles, size_t count, bool is_hull);

/* A hull faces +Z, and a node -Z. */
void hull_point_to_node(const double point[3], float turned[3]);
void hull_rotation_to_node(const double rotation[4], double turned[4]);

#endif
