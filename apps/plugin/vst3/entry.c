// What a host finds in the file: a factory with one class.
#include "plugin/common/hosted_player.h"
#include "plugin/vst3/plugin.h"

#include <stdlib.h>

enum { UNICODE_STRINGS = 0x10, MANY_INSTANCES = 0x7FFFFFFF };

// Projects hold this id, so it must never change.
#define CLASS_ID V3_ID(0x546F6E65, 0x77726967, 0x6874A1C4, 0x5E0D3B72)
#define CLASS CLASS_ID, MANY_INSTANCES, "Audio Module Class", PLUGIN_NAME

static v3_result V3_API get_factory_info(void *self, struct v3_factory_info *info)
{
    (void)self;
    *info = (struct v3_factory_info){.vendor = PLUGIN_VENDOR, .flags = UNICODE_STRINGS};
    return V3_OK;
}

static int32_t V3_API count_classes(void *self)
{
    (void)self;
    return 1;
}

static v3_result V3_API get_class_info(void *self, int32_t index, struct v3_class_info *info)
{
    (void)self;
    *info = (struct v3_class_info){CLASS};
    return index == 0 ? V3_OK : V3_INVALID_ARG;
}

static v3_result V3_API get_class_info_2(void *self, int32_t index, struct v3_class_info_2 *info)
{
    (void)self;
    *info = (struct v3_class_info_2){CLASS, 0, "Fx|Distortion", PLUGIN_VENDOR, PLUGIN_VERSION, "VST 3.7.4"};
    return index == 0 ? V3_OK : V3_INVALID_ARG;
}

static v3_result V3_API create(void *self, const v3_tuid class_id, const v3_tuid interface_id, void **instance)
{
    (void)self;
    *instance = NULL;
    if (!v3_tuid_match(class_id, (const v3_tuid)CLASS_ID)) {
        return V3_NO_INTERFACE;
    }
    void *component = create_instance();
    if (component == NULL) {
        return V3_NOMEM;
    }
    const v3_result result = object_query(component, interface_id, instance);
    object_unref(component);
    return result;
}

struct v3_plugin_factory **GetPluginFactory(void);
bool ModuleEntry(void *library);
bool ModuleExit(void);

struct v3_plugin_factory **GetPluginFactory(void)
{
    static const struct v3_plugin_factory_2 functions = {OBJECT_FUNCTIONS,
                                                         .get_factory_info = get_factory_info,
                                                         .num_classes = count_classes,
                                                         .get_class_info = get_class_info,
                                                         .create_instance = create,
                                                         .get_class_info_2 = get_class_info_2};
    vst3_object *factory = calloc(1, sizeof *factory);
    if (factory == NULL) {
        return NULL;
    }
    factory->references = 1;
    factory->destroy = free;
    add_interface(factory, v3_plugin_factory_2_iid, &functions);
    return add_interface(factory, v3_plugin_factory_iid, &functions);
}

bool ModuleEntry(void *library)
{
    (void)library;
    return true;
}

bool ModuleExit(void)
{
    return true;
}
