#include "plugin/carla.h"

#include "support/test.h"

#include <lv2/patch/patch.h>
#include <stdlib.h>
#include <string.h>

/// It is followed by a byte that is not a NUL, so reading on shows without a sanitizer.
static carla_value copy_of(LV2_URID key, LV2_URID type, const void *bytes, size_t size)
{
    const carla_value copy = {key, type, malloc(size + 1), size};
    assert_non_null(copy.bytes);
    memcpy(copy.bytes, bytes, size);
    copy.bytes[size] = '?';
    return copy;
}

/// Spoils the bytes first, so a later use shows without a sanitizer.
static void discard(carla_value *value)
{
    volatile uint8_t *bytes = value->bytes; // Or the compiler would drop writes to what is about to be freed.
    for (size_t i = 0; i < value->size; i++) {
        bytes[i] = '?';
    }
    free(value->bytes);
    *value = (carla_value){0};
}

static carla_value *find(carla_project *project, LV2_URID key)
{
    for (size_t i = 0; i < project->count; i++) {
        if (project->values[i].key == key) {
            return &project->values[i];
        }
    }
    return NULL;
}

static LV2_State_Status store(LV2_State_Handle handle, uint32_t key, const void *bytes, size_t size, uint32_t type,
                              uint32_t flags)
{
    (void)flags;
    carla_project *project = handle;
    if (size == 0) {
        return LV2_STATE_ERR_NO_PROPERTY;
    }
    carla_value *kept = find(project, key);
    if (kept == NULL) {
        assert_true(project->count < MOST_KEYS);
        kept = &project->values[project->count++];
    }
    discard(kept);
    *kept = copy_of(key, type, bytes, type == urid(LV2_ATOM__Path) ? strlen(bytes) : size);
    return LV2_STATE_SUCCESS;
}

static const void *retrieve(LV2_State_Handle handle, uint32_t key, size_t *size, uint32_t *type, uint32_t *flags)
{
    carla_project *project = handle;
    discard(&project->retrieved);
    const carla_value *kept = find(project, key);
    if (kept != NULL) {
        project->retrieved = copy_of(key, kept->type, kept->bytes, kept->size);
    }
    *size = project->retrieved.size;
    *type = project->retrieved.type;
    *flags = LV2_STATE_IS_POD;
    return project->retrieved.bytes;
}

static const LV2_Feature *const NO_FEATURES[] = {NULL};

void carla_save(carla_project *project, host *self)
{
    const LV2_State_Interface *state = lilv_instance_get_extension_data(self->instance, LV2_STATE__interface);
    assert_int_equal(
        state->save(lilv_instance_get_handle(self->instance), store, project, LV2_STATE_IS_POD, NO_FEATURES),
        LV2_STATE_SUCCESS);
}

void carla_restore(carla_project *project, host *self)
{
    const LV2_State_Interface *state = lilv_instance_get_extension_data(self->instance, LV2_STATE__interface);
    assert_int_equal(
        state->restore(lilv_instance_get_handle(self->instance), retrieve, project, LV2_STATE_IS_POD, NO_FEATURES),
        LV2_STATE_SUCCESS);
    discard(&project->retrieved);
}

void carla_free(carla_project *project)
{
    while (project->count > 0) {
        discard(&project->values[--project->count]);
    }
}

char *carla_chooser(const LilvPlugin *plugin)
{
    LilvNode *writable = lilv_new_uri(world, LV2_PATCH__writable);
    LilvNodes *parameters = lilv_plugin_get_value(plugin, writable);
    const char *first = lilv_node_as_uri(lilv_nodes_get_first(parameters));
    for (LilvIter *each = lilv_nodes_begin(parameters); !lilv_nodes_is_end(parameters, each);
         each = lilv_nodes_next(parameters, each)) {
        const char *uri = lilv_node_as_uri(lilv_nodes_get(parameters, each));
        first = strcmp(uri, first) < 0 ? uri : first;
    }
    char *chosen = strdup(first);
    lilv_nodes_free(parameters);
    lilv_node_free(writable);
    return chosen;
}
