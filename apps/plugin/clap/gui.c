// The window, embedded in the host's own and driven by the host's timer, or on Windows by one of ours.
#include "plugin/clap/plugin.h"
#include "plugin/common/hosted_player.h"
#include "plugin/window/window.h"

#include <string.h>

/// A host that is not playing has to be asked to fetch the window's edits.
static void request_flush(const clap_instance *self)
{
    if (self->host_params != NULL) {
        self->host_params->request_flush(self->host);
    }
}

static void begin_edit(void *context, size_t parameter)
{
    clap_instance *self = context;
    self->held |= parameter_bit(parameter);
    request_flush(self);
}

static void edit(void *context, size_t parameter, double value)
{
    (void)value; // It is read from the player when it is sent.
    clap_instance *self = context;
    self->edited |= parameter_bit(parameter);
    request_flush(self);
}

static void end_edit(void *context, size_t parameter)
{
    clap_instance *self = context;
    self->held &= ~parameter_bit(parameter);
    request_flush(self);
}

static const char *native_api(void)
{
    return WINDOW_IS_HWND ? CLAP_WINDOW_API_WIN32 : CLAP_WINDOW_API_X11;
}

static void tick(void *instance)
{
    clap_instance *self = instance;
    if (self->window != NULL) {
        window_idle(self->window);
        report_changes(self);
    }
}

static bool start_timer(clap_instance *self)
{
    self->own_timer = (tw_event_timer){.tick = tick, .context = self};
    return self->host_timer != NULL ? self->host_timer->register_timer(self->host, TIMER_MS, &self->timer)
                                    : tw_event_timer_start(&self->own_timer, TIMER_MS);
}

static void stop_timer(clap_instance *self)
{
    if (self->host_timer != NULL) {
        self->host_timer->unregister_timer(self->host, self->timer);
    }
    tw_event_timer_stop(&self->own_timer);
}

static bool is_api_supported(const clap_plugin_t *plugin, const char *api, bool is_floating)
{
    (void)plugin;
    return !is_floating && strcmp(api, native_api()) == 0;
}

/// The window itself is made once the host names a parent.
static bool create(const clap_plugin_t *plugin, const char *api, bool is_floating)
{
    return is_api_supported(plugin, api, is_floating) && (WINDOW_IS_HWND || instance_of(plugin)->host_timer != NULL);
}

static bool get_preferred_api(const clap_plugin_t *plugin, const char **api, bool *is_floating)
{
    *api = native_api();
    *is_floating = false;
    return is_api_supported(plugin, *api, false);
}

static void destroy(const clap_plugin_t *plugin)
{
    clap_instance *self = instance_of(plugin);
    if (self->window != NULL) {
        stop_timer(self);
        window_close(self->window);
        self->window = NULL;
    }
}

static bool set_scale(const clap_plugin_t *plugin, double scale)
{
    clap_instance *self = instance_of(plugin);
    self->scale = scale;
    if (self->window != NULL) {
        window_set_scale(self->window, scale);
        const window_size size = window_size_at(scale);
        const clap_host_gui_t *host_gui = self->host->get_extension(self->host, CLAP_EXT_GUI);
        if (host_gui != NULL) {
            host_gui->request_resize(self->host, size.width, size.height);
        }
    }
    return true;
}

static bool get_size(const clap_plugin_t *plugin, uint32_t *width, uint32_t *height)
{
    const window_size size = window_size_at(instance_of(plugin)->scale);
    *width = size.width;
    *height = size.height;
    return true;
}

static bool can_resize(const clap_plugin_t *plugin)
{
    (void)plugin;
    return false;
}

static bool get_resize_hints(const clap_plugin_t *plugin, clap_gui_resize_hints_t *hints)
{
    *hints = (clap_gui_resize_hints_t){0};
    return can_resize(plugin);
}

static bool set_size(const clap_plugin_t *plugin, uint32_t width, uint32_t height)
{
    const window_size size = window_size_at(instance_of(plugin)->scale);
    return width == size.width && height == size.height;
}

static bool set_parent(const clap_plugin_t *plugin, const clap_window_t *parent)
{
    clap_instance *self = instance_of(plugin);
    destroy(plugin);
    if (!start_timer(self)) {
        return false;
    }
    const window_options options = {.player = self->player,
                                    .host = {begin_edit, edit, end_edit, self},
                                    .parent = WINDOW_IS_HWND ? (uintptr_t)parent->win32 : parent->x11,
                                    .scale = self->scale,
                                    .has_midi = true};
    const char *why = NULL;
    self->window = window_open(&options, &why);
    if (self->window == NULL) {
        log_problem("cannot open the window", why);
        stop_timer(self);
    }
    return self->window != NULL;
}

static bool set_transient(const clap_plugin_t *plugin, const clap_window_t *other)
{
    (void)plugin;
    (void)other;
    return false;
}

static void suggest_title(const clap_plugin_t *plugin, const char *title)
{
    (void)plugin;
    (void)title;
}

static bool set_visible(const clap_instance *self, bool visible)
{
    if (self->window != NULL) {
        window_set_visible(self->window, visible);
    }
    return self->window != NULL;
}

static bool show(const clap_plugin_t *plugin)
{
    return set_visible(instance_of(plugin), true);
}

static bool hide(const clap_plugin_t *plugin)
{
    return set_visible(instance_of(plugin), false);
}

static void on_timer(const clap_plugin_t *plugin, clap_id timer)
{
    if (timer == instance_of(plugin)->timer) {
        tick(instance_of(plugin));
    }
}

const clap_plugin_gui_t GUI = {.is_api_supported = is_api_supported,
                               .get_preferred_api = get_preferred_api,
                               .create = create,
                               .destroy = destroy,
                               .set_scale = set_scale,
                               .get_size = get_size,
                               .can_resize = can_resize,
                               .get_resize_hints = get_resize_hints,
                               .adjust_size = get_size,
                               .set_size = set_size,
                               .set_parent = set_parent,
                               .set_transient = set_transient,
                               .suggest_title = suggest_title,
                               .show = show,
                               .hide = hide};
const clap_plugin_timer_support_t TIMER = {on_timer};
