#include "plugin/vst3/object.h"

void *add_interface(vst3_object *object, const v3_tuid id, const void *functions)
{
    vst3_interface *added = &object->interfaces[object->interface_count++];
    *added = (vst3_interface){functions, id, object};
    return added;
}

v3_result V3_API object_query(void *self, const v3_tuid id, void **found)
{
    vst3_object *object = object_of(self);
    for (size_t i = 0; i < object->interface_count; i++) {
        if (v3_tuid_match(id, object->interfaces[i].id) || v3_tuid_match(id, v3_funknown_iid)) {
            object_ref(self);
            *found = &object->interfaces[i];
            return V3_OK;
        }
    }
    *found = NULL;
    return V3_NO_INTERFACE;
}

uint32_t V3_API object_ref(void *self)
{
    vst3_object *object = object_of(self);
    return ++object->references;
}

uint32_t V3_API object_unref(void *self)
{
    vst3_object *object = object_of(self);
    const uint32_t left = --object->references;
    if (left == 0) {
        object->destroy(object);
    }
    return left;
}

void *query_host(void *host_object, const v3_tuid id)
{
    struct v3_funknown **unknown = host_object;
    void *found = NULL;
    return unknown != NULL && (*unknown)->query_interface(unknown, id, &found) == V3_OK ? found : NULL;
}

void release_host(void *host_object)
{
    struct v3_funknown **unknown = host_object;
    if (unknown != NULL) {
        (*unknown)->unref(unknown);
    }
}

void to_utf16(const char *text, int16_t *wide, size_t capacity)
{
    size_t length = 0;
    for (; text[length] != '\0' && length + 1 < capacity; length++) {
        wide[length] = (unsigned char)text[length];
    }
    wide[length] = 0;
}
