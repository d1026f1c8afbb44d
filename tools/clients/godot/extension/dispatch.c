/* From the engine to a method. Typed code passes bare values, and untyped code passes Variants. */
#include "tools/clients/godot/extension/node.h"

#include <stdlib.h>
#include <string.h>

static void refuse_idle(bound_call *call) {
    call_fail(call, TW_ERROR_NOT_READY, "%s",
              node_is_server(call->self) ? "the server is not running; call start() or host() first"
                                         : "the client has joined no match; call join() first");
}

void dispatch_values(void *method, void *instance, const void *const *arguments, void *result) {
    bound_call call = {
        .method = method, .self = instance, .arguments = arguments, .result = result};
    /* The engine prepares a result of any other type that a call may fail to give. */
    static const size_t sizes[TYPE(VARIANT_MAX)] = {
        [TYPE(BOOL)] = 1, [TYPE(INT)] = 8, [TYPE(FLOAT)] = 8, [TYPE(VECTOR4I)] = 16};
    if (sizes[call.method->result.type] > 0) {
        memset(result, 0, sizes[call.method->result.type]);
    }
    if (call.method->need == NEEDS_MATCH && call_world(&call) == NULL) {
        refuse_idle(&call);
        return;
    }
    call.method->run(&call);
    for (uint32_t i = 0; i < call.method->parameter_count; i++) {
        free(call.texts[i]);
    }
}

/* ---- Variants ---- */

static bool check_arguments(const bound_method *method, const void *const *arguments,
                            GDExtensionInt count, GDExtensionCallError *error) {
    const int32_t wanted = (int32_t)method->parameter_count;
    *error = (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, wanted};
    if (count != wanted) {
        error->error = count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                      : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        return false;
    }
    for (int32_t i = 0; i < wanted; i++) {
        const GDExtensionVariantType type = method->parameters[i].type;
        if (!engine.variant_can_convert_strict(engine.variant_get_type(arguments[i]), type)) {
            *error =
                (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int32_t)type};
            return false;
        }
    }
    return true;
}

/* An object goes by its id, as it may have been freed. */
static void unwrap(GDExtensionVariantType type, const void *variant, engine_value *value) {
    if (type != TYPE(OBJECT)) {
        engine.get_variant_to_type_constructor(type)(value, (void *)variant);
    } else if (engine.variant_get_type(variant) == TYPE(OBJECT)) {
        value->pointer =
            engine.object_get_instance_from_id(engine.variant_get_object_instance_id(variant));
    }
}

static void release(GDExtensionVariantType type, engine_value *value) {
    if (type != TYPE(OBJECT)) {
        engine_destroy(type, value);
    }
}

void dispatch_variants(void *method, void *instance, const void *const *arguments,
                       GDExtensionInt count, void *result, GDExtensionCallError *error) {
    const bound_method *bound = method;
    if (!check_arguments(bound, arguments, count, error)) {
        return;
    }
    engine_value values[MAX_PARAMETERS] = {0}, answer = {0};
    const void *pointers[MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < bound->parameter_count; i++) {
        unwrap(bound->parameters[i].type, arguments[i], &values[i]);
        pointers[i] = &values[i];
    }
    const GDExtensionVariantType type = bound->result.type;
    if (type != TYPE(NIL) && type != TYPE(OBJECT)) {
        engine.variant_get_ptr_constructor(type, 0)(&answer, NULL);
    }
    dispatch_values(method, instance, pointers, &answer);
    if (type != TYPE(NIL)) {
        engine.get_variant_from_type_constructor(type)(result, &answer);
        release(type, &answer);
    }
    if (type == TYPE(OBJECT)) {
        engine.ref_set_object(&answer, NULL);
    }
    for (uint32_t i = 0; i < bound->parameter_count; i++) {
        release(bound->parameters[i].type, &values[i]);
    }
}
