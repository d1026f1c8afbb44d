/* The life of our part of an object. */
#include "tools/clients/godot/extension/node.h"

#include <stdlib.h>
#include <string.h>

bound_instance *instance_create(const bound_class *class, bool is_finished) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks;
    const bool is_record = class->record_size > 0;
    bound_instance *instance =
        calloc(1, sizeof *instance + (is_record ? class->record_size : sizeof(node_state)));
    if (instance == NULL) {
        return NULL;
    }
    engine_value base = engine_name(is_record ? "RefCounted" : "Node");
    engine_value name = engine_name(class->name);
    instance->class = class;
    instance->object = engine.classdb_construct_object2(&base);
    if (class->is_sized) {
        memcpy(instance->data, &(uint32_t){(uint32_t) class->record_size}, sizeof(uint32_t));
    }
    engine.object_set_instance(instance->object, &name, instance);
    engine.object_set_instance_binding(instance->object, engine.library, instance, &no_callbacks);
    engine_destroy(TYPE(STRING_NAME), &base);
    engine_destroy(TYPE(STRING_NAME), &name);
    if (is_finished) {
        engine_finish_object(instance->object);
    }
    return instance;
}

void instance_free(void *class, void *instance) {
    (void)class;
    bound_instance *self = instance;
    if (self->class->record_size > 0) {
        record_release(self->class, self->data);
    } else {
        node_free(node_of(self));
    }
    free(self);
}

bound_instance *instance_of(GDExtensionObjectPtr object) {
    return object != NULL ? engine.object_get_instance_binding(object, engine.library, NULL) : NULL;
}
