// The window as an LV2 UI. It is a binary of its own, so that the plugin needs neither X11 nor OpenGL.
#include "plugin/lv2/ui.h"

#include "plugin/lv2/ports.h"
#include "plugin/window/window.h"

#include <lv2/atom/atom.h>
#include <lv2/core/lv2_util.h>
#include <lv2/data-access/data-access.h>
#include <lv2/instance-access/instance-access.h>
#include <lv2/log/logger.h>
#include <lv2/options/options.h>
#include <lv2/ui/ui.h>
#include <stdlib.h>

typedef struct ui {
    window *window;
    bool is_stereo;
    LV2UI_Write_Function write;
    LV2UI_Controller controller;
    const LV2UI_Touch *touch; ///< NULL if the host has none.
} ui;

static void write_port(const ui *self, port target, double value)
{
    const float number = (float)value;
    self->write(self->controller, port_index(target, self->is_stereo), sizeof number, 0, &number);
}

static void edit(void *context, size_t parameter, double value)
{
    const bool is_mode = parameter == TW_PARAMETER_OUTPUT_MODE;
    const bool is_matched = is_mode && value == TW_OUTPUT_MATCHED;
    if (!is_matched) {
        write_port(context, port_of_parameter(parameter), parameter == TW_PARAMETER_BYPASS ? 1 - value : value);
    }
    if (is_mode) {
        write_port(context, PORT_MATCHED, is_matched);
    }
}

static void touch(const ui *self, size_t parameter, bool grabbed)
{
    if (self->touch != NULL) {
        self->touch->touch(self->touch->handle, port_index(port_of_parameter(parameter), self->is_stereo), grabbed);
        if (parameter == TW_PARAMETER_OUTPUT_MODE) {
            self->touch->touch(self->touch->handle, port_index(PORT_MATCHED, self->is_stereo), grabbed);
        }
    }
}

static void begin_edit(void *context, size_t parameter)
{
    touch(context, parameter, true);
}

static void end_edit(void *context, size_t parameter)
{
    touch(context, parameter, false);
}

/// 0 if the host names none.
static double scale_of(const LV2_Options_Option *option, LV2_URID_Map *map)
{
    for (; map != NULL && option != NULL && option->key != 0; option++) {
        if (option->key == map->map(map->handle, LV2_UI__scaleFactor) &&
            option->type == map->map(map->handle, LV2_ATOM__Float)) {
            return (double)*(const float *)option->value;
        }
    }
    return 0;
}

static player *find_player(const LV2_Feature *const *features, const char **why)
{
    static const unsigned version[] = PLAYER_ACCESS_VERSION;
    LV2_Handle instance = lv2_features_data(features, LV2_INSTANCE_ACCESS_URI);
    const LV2_Extension_Data_Feature *data = lv2_features_data(features, LV2_DATA_ACCESS_URI);
    if (instance == NULL || data == NULL) {
        *why = "the window needs a host that offers instance access and data access";
        return NULL;
    }
    const player_access *access = data->data_access(PLAYER_ACCESS_URI);
    if (access == NULL || memcmp(access->version, version, sizeof version) != 0) {
        *why = "the window is of another version than the plugin that is playing: restart the host";
        return NULL;
    }
    return access->player_of(instance);
}

static LV2UI_Handle instantiate(const LV2UI_Descriptor *descriptor, const char *plugin_uri, const char *bundle,
                                LV2UI_Write_Function write, LV2UI_Controller controller, LV2UI_Widget *widget,
                                const LV2_Feature *const *features)
{
    (void)descriptor, (void)bundle;
    LV2_URID_Map *map = lv2_features_data(features, LV2_URID__map);
    const char *why = "there is not enough memory for the window";
    ui *self = malloc(sizeof *self);
    const window_options options = {.player = find_player(features, &why),
                                    .host = {begin_edit, edit, end_edit, self},
                                    .parent = (uintptr_t)lv2_features_data(features, LV2_UI__parent),
                                    .scale = scale_of(lv2_features_data(features, LV2_OPTIONS__options), map),
                                    .has_midi = true};
    window *opened = self != NULL && options.player != NULL ? window_open(&options, &why) : NULL;
    if (opened == NULL) {
        LV2_Log_Logger logger = {0};
        lv2_log_logger_init(&logger, map, lv2_features_data(features, LV2_LOG__log));
        lv2_log_error(&logger, "Tonewright: %s\n", why);
        free(self);
        return NULL;
    }
    *self = (ui){opened, strcmp(plugin_uri, STEREO_URI) == 0, write, controller,
                 lv2_features_data(features, LV2_UI__touch)};
    *widget = (LV2UI_Widget)window_native(opened); // NOLINT(performance-no-int-to-ptr): LV2 passes X11's id so.

    const LV2UI_Resize *resize = lv2_features_data(features, LV2_UI__resize);
    if (resize != NULL) {
        const window_size size = window_size_at(options.scale);
        resize->ui_resize(resize->handle, (int)size.width, (int)size.height);
    }
    return self;
}

static void cleanup(LV2UI_Handle handle)
{
    ui *self = handle;
    window_close(self->window);
    free(self);
}

static int idle(LV2UI_Handle handle)
{
    return !window_idle(((ui *)handle)->window);
}

static const void *extension_data(const char *uri)
{
    static const LV2UI_Idle_Interface idling = {idle};
    return strcmp(uri, LV2_UI__idleInterface) == 0 ? &idling : NULL;
}

/// It takes no port events: the window reads the values from the player.
LV2_SYMBOL_EXPORT const LV2UI_Descriptor *lv2ui_descriptor(uint32_t index)
{
    static const LV2UI_Descriptor descriptor = {URI_PREFIX "window", instantiate, cleanup, NULL, extension_data};
    return index == 0 ? &descriptor : NULL;
}
