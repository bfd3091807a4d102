// Counted objects with several interfaces, as VST3 has them, and the strings that they exchange.
#ifndef TW_PLUGIN_VST3_OBJECT_H
#define TW_PLUGIN_VST3_OBJECT_H

#include "plugin/vst3/api.h"

#include <stdatomic.h>
#include <stddef.h>

enum { MOST_INTERFACES = 8 };

/// A host holds a pointer to one of these, and passes it as `self`.
typedef struct vst3_interface {
    const void *functions;
    const uint8_t *id;
    struct vst3_object *object;
} vst3_interface;

/// The first member of whatever has interfaces.
typedef struct vst3_object {
    vst3_interface interfaces[MOST_INTERFACES];
    size_t interface_count;
    atomic_uint references;
    void (*destroy)(void *object); ///< Called when the last reference goes.
} vst3_object;

/// The first that is added also answers for FUnknown. Returns what a host would hold.
void *add_interface(vst3_object *object, const v3_tuid id, const void *functions);

static inline void *object_of(void *self)
{
    return ((vst3_interface *)self)->object;
}

v3_result V3_API object_query(void *self, const v3_tuid id, void **found);
uint32_t V3_API object_ref(void *self);
uint32_t V3_API object_unref(void *self);

/// Starts each table of functions.
#define OBJECT_FUNCTIONS .query_interface = object_query, .ref = object_ref, .unref = object_unref

/// Returns a new reference to another interface of a host's object, or NULL if it has none or is NULL itself.
void *query_host(void *host_object, const v3_tuid id);

/// NULL is allowed.
void release_host(void *host_object);

/// `text` is ASCII, and is cut to fit.
void to_utf16(const char *text, int16_t *wide, size_t capacity);

#endif
