// The window, embedded in the host's own and driven by the host's run loop.
#include "plugin/common/hosted_player.h"
#include "plugin/vst3/plugin.h"
#include "plugin/window/window.h"

#include <stdlib.h>

typedef struct vst3_view {
    vst3_object object;
    void *view, *timer;             ///< This object's v3_plugin_view and v3_timer_handler.
    vst3_instance *plugin;          ///< The view holds a reference to it.
    struct v3_plugin_frame **frame; ///< May be NULL.
    double scale;
    window *window;                ///< NULL unless it is attached.
    struct v3_run_loop **run_loop; ///< Likewise.
} vst3_view;

static void begin_edit(void *context, size_t parameter)
{
    const vst3_instance *plugin = context;
    if (plugin->handler != NULL) {
        (*plugin->handler)->begin_edit(plugin->handler, (v3_param_id)parameter);
    }
}

static void edit(void *context, size_t index, double value)
{
    vst3_instance *plugin = context;
    const tw_parameter *parameter = tw_parameter_at(index);
    plugin->shown[index] = normalize(parameter, to_host_value(parameter, value));
    if (plugin->handler != NULL) {
        (*plugin->handler)->perform_edit(plugin->handler, (v3_param_id)index, plugin->shown[index]);
    }
}

static void end_edit(void *context, size_t parameter)
{
    const vst3_instance *plugin = context;
    if (plugin->handler != NULL) {
        (*plugin->handler)->end_edit(plugin->handler, (v3_param_id)parameter);
    }
}

static v3_result V3_API is_platform_type_supported(void *self, const char *type)
{
    (void)self;
    const char *native = WINDOW_IS_HWND ? V3_VIEW_PLATFORM_TYPE_HWND : V3_VIEW_PLATFORM_TYPE_X11;
    return type != NULL && strcmp(type, native) == 0 ? V3_TRUE : V3_FALSE;
}

static void close_window(vst3_view *view)
{
    window_close(view->window);
    view->window = NULL;
    release_host(view->run_loop);
    view->run_loop = NULL;
}

static v3_result V3_API attached(void *self, void *parent, const char *type)
{
    vst3_view *view = object_of(self);
    if (is_platform_type_supported(self, type) != V3_TRUE || parent == NULL || view->window != NULL) {
        return V3_FALSE;
    }
    const window_options options = {.player = view->plugin->player,
                                    .host = {begin_edit, edit, end_edit, view->plugin},
                                    .parent = (uintptr_t)parent,
                                    .scale = view->scale,
                                    .has_midi = true};
    const char *why = "the host has no timer for it";
    view->run_loop = find_run_loop(view->frame);
    view->window = view->run_loop != NULL ? window_open(&options, &why) : NULL;
    if (view->window == NULL || (*view->run_loop)->register_timer(view->run_loop, view->timer, TIMER_MS) != V3_OK) {
        log_problem("cannot open the window", why);
        close_window(view);
        return V3_FALSE;
    }
    view->plugin->timers++;
    return V3_OK;
}

static v3_result V3_API removed(void *self)
{
    vst3_view *view = object_of(self);
    if (view->window != NULL) {
        // This may be the host's only timer, and it has yet to hear of a rig that was chosen a moment ago.
        player_work(view->plugin->player);
        report_changes(view->plugin);
        (*view->run_loop)->unregister_timer(view->run_loop, view->timer);
        view->plugin->timers--;
        close_window(view);
    }
    return V3_OK;
}

// The window gets the wheel, the keys and the focus from the system.

static v3_result V3_API on_wheel(void *self, float distance)
{
    (void)self;
    (void)distance;
    return V3_FALSE;
}

static v3_result V3_API on_key(void *self, int16_t character, int16_t code, int16_t modifiers)
{
    (void)self;
    (void)character;
    (void)code;
    (void)modifiers;
    return V3_FALSE;
}

static v3_result V3_API on_focus(void *self, v3_bool focused)
{
    (void)self;
    (void)focused;
    return V3_OK;
}

/// The size is fixed, so this also answers any size that the host proposes.
static v3_result V3_API get_size(void *self, struct v3_view_rect *area)
{
    const vst3_view *view = object_of(self);
    const window_size size = window_size_at(view->scale);
    *area = (struct v3_view_rect){0, 0, (int32_t)size.width, (int32_t)size.height};
    return V3_OK;
}

static v3_result V3_API on_size(void *self, struct v3_view_rect *area)
{
    (void)self;
    (void)area;
    return V3_OK;
}

static v3_result V3_API set_frame(void *self, struct v3_plugin_frame **frame)
{
    vst3_view *view = object_of(self);
    view->frame = frame;
    return V3_OK;
}

static v3_result V3_API can_resize(void *self)
{
    (void)self;
    return V3_FALSE;
}

static v3_result V3_API set_scale(void *self, float scale)
{
    vst3_view *view = object_of(self);
    view->scale = (double)scale;
    if (view->window != NULL) {
        window_set_scale(view->window, view->scale);
    }
    if (view->frame != NULL) {
        struct v3_view_rect area;
        get_size(self, &area);
        (*view->frame)->resize_view(view->frame, view->view, &area);
    }
    return V3_OK;
}

static void V3_API on_timer(void *self)
{
    const vst3_view *view = object_of(self);
    if (view->window != NULL) {
        window_idle(view->window);
        report_changes(view->plugin);
    }
}

static void destroy(void *object)
{
    vst3_view *view = object;
    removed(view->view);
    object_unref(view->plugin->object.interfaces);
    free(view);
}

struct v3_plugin_view **create_view(vst3_instance *plugin)
{
    static const struct v3_plugin_view functions = {OBJECT_FUNCTIONS,
                                                    .is_platform_type_supported = is_platform_type_supported,
                                                    .attached = attached,
                                                    .removed = removed,
                                                    .on_wheel = on_wheel,
                                                    .on_key_down = on_key,
                                                    .on_key_up = on_key,
                                                    .get_size = get_size,
                                                    .on_size = on_size,
                                                    .on_focus = on_focus,
                                                    .set_frame = set_frame,
                                                    .can_resize = can_resize,
                                                    .check_size_constraint = get_size};
    static const struct v3_plugin_view_content_scale scaling = {OBJECT_FUNCTIONS,
                                                                .set_content_scale_factor = set_scale};
    static const struct v3_timer_handler timer = {OBJECT_FUNCTIONS, .on_timer = on_timer};
    vst3_view *view = calloc(1, sizeof *view);
    if (view == NULL) {
        return NULL;
    }
    view->object.references = 1;
    view->object.destroy = destroy;
    view->view = add_interface(&view->object, v3_plugin_view_iid, &functions);
    view->timer = add_interface(&view->object, v3_timer_handler_iid, &timer);
    add_interface(&view->object, v3_plugin_view_content_scale_iid, &scaling);
    view->plugin = plugin;
    object_ref(plugin->object.interfaces);
    return view->view;
}
