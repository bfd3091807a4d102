// The edit controller: the parameters as a host lists, shows and sets them.
#include "base/numbers.h"
#include "plugin/vst3/plugin.h"

#include <math.h>

enum { TEXT_SIZE = sizeof(v3_str_128) / sizeof(int16_t) };

double normalize(const tw_parameter *parameter, double host_value)
{
    const tw_range range = host_range(parameter);
    return fmax(0, fmin((host_value - range.minimum) / (range.maximum - range.minimum), 1));
}

double denormalize(const tw_parameter *parameter, double normalized)
{
    const tw_range range = host_range(parameter);
    if (isnan(normalized)) {
        return range.default_value;
    }
    // VST3 gives each step an equal share of the way from 0 to 1.
    const double value = parameter->kind == TW_KIND_NUMBER
                             ? range.minimum + normalized * (range.maximum - range.minimum)
                             : floor(normalized * (range.maximum + 1));
    return fmax(range.minimum, fmin(value, range.maximum));
}

void show_player_values(vst3_instance *self)
{
    for (size_t i = 0; i < host_parameter_count(); i++) {
        self->shown[i] = normalize(tw_parameter_at(i), get_host_value(self->player, tw_parameter_at(i)));
    }
}

/// The component has already loaded and shown its state, and the controller has none of its own.
static v3_result V3_API pass_no_state(void *self, struct v3_bstream **stream)
{
    (void)self;
    (void)stream;
    return V3_OK;
}

static int32_t V3_API get_parameter_count(void *self)
{
    (void)self;
    return (int32_t)host_parameter_count();
}

static v3_result V3_API get_parameter_info(void *self, int32_t index, struct v3_param_info *info)
{
    if (index < 0 || index >= get_parameter_count(self)) {
        return V3_INVALID_ARG;
    }
    const tw_parameter *parameter = tw_parameter_at((size_t)index);
    const tw_range range = host_range(parameter);
    *info = (struct v3_param_info){.param_id = (v3_param_id)index,
                                   .step_count = parameter->kind == TW_KIND_NUMBER ? 0 : (int32_t)range.maximum,
                                   .default_normalised_value = normalize(parameter, range.default_value),
                                   .flags = V3_PARAM_CAN_AUTOMATE};
    info->flags |= parameter->kind == TW_KIND_CHOICE ? V3_PARAM_IS_LIST : 0;
    info->flags |= index == TW_PARAMETER_BYPASS ? V3_PARAM_IS_BYPASS : 0;
    to_utf16(parameter->name, info->title, TEXT_SIZE);
    to_utf16(parameter->name, info->short_title, TEXT_SIZE);
    return V3_OK; // A value's text has its unit already.
}

static v3_result V3_API value_to_text(void *self, v3_param_id id, double normalized, v3_str_128 wide)
{
    (void)self;
    const tw_parameter *parameter = tw_parameter_at(id);
    if (parameter == NULL) {
        return V3_INVALID_ARG;
    }
    char text[TEXT_SIZE];
    host_value_to_text(parameter, denormalize(parameter, normalized), text, sizeof text);
    to_utf16(text, wide, TEXT_SIZE);
    return V3_OK;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the interface leaves out the const.
static v3_result V3_API text_to_value(void *self, v3_param_id id, int16_t *wide, double *normalized)
{
    (void)self;
    char text[TEXT_SIZE] = "";
    for (size_t i = 0; i + 1 < TEXT_SIZE && wide[i] != 0; i++) {
        text[i] = (char)(wide[i] > 0 && wide[i] < 0x80 ? wide[i] : '?');
    }
    const tw_parameter *parameter = tw_parameter_at(id);
    double value = 0;
    if (parameter == NULL || !host_value_from_text(parameter, text, &value)) {
        return V3_FALSE;
    }
    *normalized = normalize(parameter, value);
    return V3_OK;
}

static double V3_API normalized_to_plain(void *self, v3_param_id id, double normalized)
{
    (void)self;
    return id < host_parameter_count() ? denormalize(tw_parameter_at(id), normalized) : normalized;
}

static double V3_API plain_to_normalized(void *self, v3_param_id id, double plain)
{
    (void)self;
    return id < host_parameter_count() ? normalize(tw_parameter_at(id), plain) : plain;
}

static double V3_API get_parameter(void *self, v3_param_id id)
{
    const vst3_instance *plugin = object_of(self);
    return id < host_parameter_count() ? plugin->shown[id] : 0;
}

static v3_result V3_API set_parameter(void *self, v3_param_id id, double normalized)
{
    vst3_instance *plugin = object_of(self);
    if (id >= host_parameter_count() || isnan(normalized)) {
        return V3_INVALID_ARG;
    }
    plugin->shown[id] = fmax(0, fmin(normalized, 1));
    if (!plugin->processing) { // No block will bring the value, and the host may save at any moment.
        set_host_value(plugin->player, tw_parameter_at(id), denormalize(tw_parameter_at(id), normalized));
    }
    return V3_OK;
}

static v3_result V3_API set_component_handler(void *self, struct v3_component_handler **handler)
{
    set_handler(object_of(self), handler);
    return V3_OK;
}

static struct v3_plugin_view **V3_API get_view(void *self, const char *name)
{
#ifdef TW_HAVE_WINDOW
    return name != NULL && strcmp(name, "editor") == 0 ? create_view(object_of(self)) : NULL;
#else
    (void)self;
    (void)name;
    return NULL;
#endif
}

const struct v3_edit_controller CONTROLLER = {OBJECT_FUNCTIONS,
                                              .initialize = initialize,
                                              .terminate = terminate,
                                              .set_component_state = pass_no_state,
                                              .set_state = pass_no_state,
                                              .get_state = pass_no_state,
                                              .get_parameter_count = get_parameter_count,
                                              .get_parameter_info = get_parameter_info,
                                              .get_parameter_string_for_value = value_to_text,
                                              .get_parameter_value_for_string = text_to_value,
                                              .normalised_parameter_to_plain = normalized_to_plain,
                                              .plain_parameter_to_normalised = plain_to_normalized,
                                              .get_parameter_normalised = get_parameter,
                                              .set_parameter_normalised = set_parameter,
                                              .set_component_handler = set_component_handler,
                                              .create_view = get_view};
