// The window as an LV2 UI: in a small host that watches its ports, and in jalv.
#include "os/path.h"
#include "plugin/fixtures.h"
#include "support/shell.h"
#include "window/screen.h"

#include <dlfcn.h>
#include <lv2/data-access/data-access.h>
#include <lv2/instance-access/instance-access.h>
#include <lv2/options/options.h>
#include <lv2/ui/ui.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char heard[1024];

static void note(const host *self, uint32_t index, const char *what)
{
    const LilvPort *port = lilv_plugin_get_port_by_index(self->plugin, index);
    const size_t length = strlen(heard);
    snprintf(heard + length, sizeof heard - length, "%s%s ",
             lilv_node_as_string(lilv_port_get_symbol(self->plugin, port)), what);
}

static void write_port(LV2UI_Controller controller, uint32_t index, uint32_t size, uint32_t protocol,
                       const void *buffer)
{
    host *self = controller;
    char text[32];
    assert_true(size == sizeof(float) && protocol == 0);
    self->values[index] = *(const float *)buffer;
    snprintf(text, sizeof text, "=%g", (double)self->values[index]);
    note(self, index, text);
}

static void touch(LV2UI_Feature_Handle handle, uint32_t index, bool grabbed)
{
    note(handle, index, grabbed ? "[" : "]");
}

typedef struct opened_ui {
    const LV2UI_Descriptor *descriptor;
    LV2UI_Handle handle;
    LV2UI_Widget widget;
} opened_ui;

/// It finds the binary as a host would, and asks for half the size. Without `has_access`, the host lacks instance
/// access.
static opened_ui open_ui(host *self, bool has_access)
{
    static LV2UI_Touch touching;
    touching = (LV2UI_Touch){self, touch};
    LV2_Extension_Data_Feature data = {lilv_instance_get_descriptor(self->instance)->extension_data};
    const LV2_Feature instance = {LV2_INSTANCE_ACCESS_URI, lilv_instance_get_handle(self->instance)};
    LV2_Options_Option options[2] = {{.key = urid_map.map(urid_map.handle, LV2_UI__scaleFactor),
                                      .size = sizeof(float),
                                      .type = urid_map.map(urid_map.handle, LV2_ATOM__Float),
                                      .value = &(float){0.5F}}};
    const LV2_Feature *features[] = {&(LV2_Feature){LV2_OPTIONS__options, options},
                                     &(LV2_Feature){LV2_UI__touch, &touching},
                                     &(LV2_Feature){LV2_DATA_ACCESS_URI, &data},
                                     &(LV2_Feature){LV2_URID__map, &urid_map},
                                     &(LV2_Feature){LV2_LOG__log, &self->log},
                                     has_access ? &instance : NULL,
                                     NULL};
    LilvUIs *described = lilv_plugin_get_uis(self->plugin);
    const LilvUI *first = lilv_uis_get(described, lilv_uis_begin(described));
    char *path = lilv_file_uri_parse(lilv_node_as_uri(lilv_ui_get_binary_uri(first)), NULL);
    void *entry = dlsym(dlopen(path, RTLD_NOW), "lv2ui_descriptor");
    LV2UI_DescriptorFunction describe = NULL;
    memcpy(&describe, &entry, sizeof describe);
    opened_ui ui = {.descriptor = describe(0)};
    assert_string_equal(ui.descriptor->URI, lilv_node_as_uri(lilv_ui_get_uri(first)));
    ui.handle = ui.descriptor->instantiate(ui.descriptor, lilv_node_as_uri(lilv_plugin_get_uri(self->plugin)), BUNDLE,
                                           write_port, self, &ui.widget, features);
    lilv_free(path);
    lilv_uis_free(described);
    return ui;
}

static void idle(const opened_ui *ui)
{
    const LV2UI_Idle_Interface *idling = ui->descriptor->extension_data(LV2_UI__idleInterface);
    assert_int_equal(idling->idle(ui->handle), 0);
}

static void enter(const char *text)
{
    xdotool("type --delay 0 '%s'", text);
    xdotool("key --delay 0 Return");
}

/// Unless `typed` is NULL, it then types that and presses Enter.
static void click_at(const opened_ui *ui, int x, int y, const char *typed)
{
    xdotool("mousemove --window %lu %d %d click --delay 0 1", (unsigned long)(uintptr_t)ui->widget, x / 2, y / 2);
    idle(ui);
    if (typed != NULL) {
        enter(typed);
        idle(ui);
    }
}

static void controls_go_through_the_hosts_ports(void **state)
{
    (void)state;
    static const char *const plugins[] = {URN("mono"), URN("stereo")};
    for (size_t i = 0; i < COUNT_OF(plugins); i++) {
        host *self = host_create(plugins[i], 48000, WORKER_QUEUED);
        const opened_ui ui = open_ui(self, true);
        heard[0] = '\0';
        idle(&ui);
        click_at(&ui, 644, 207, "7");
        click_at(&ui, 932, 207, "80");
        click_at(&ui, 936, 32, NULL);
        click_at(&ui, 830, 32, NULL);
        click_at(&ui, 920, 156, NULL);
        click_at(&ui, 630, 156, NULL);
        assert_string_equal(heard, "bass[ bass=7 bass] low_cut[ low_cut=80 low_cut] enabled[ enabled=0 enabled] "
                                   "output_mode[ matched[ matched=1 output_mode] matched] "
                                   "output_mode[ matched[ output_mode=0 matched=0 output_mode] matched] ");
        ui.descriptor->cleanup(ui.handle);
        host_free(self);
    }
}

static void a_chosen_model_plays_on_after_the_window_closes(void **state)
{
    (void)state;
    host *self = host_start();
    const opened_ui ui = open_ui(self, true);
    idle(&ui);
    click_at(&ui, 444, 200, "amp.nam");
    ui.descriptor->cleanup(ui.handle);
    host_settle(self);
    assert_sounds_like(self, "amp.nam");

    assert_null(open_ui(self, false).handle);
    assert_logged(self, "instance access");
    host_free(self);
}

static void only_the_window_needs_x11(void **state)
{
    (void)state;
    run("ldd " BUNDLE "/tonewright.so | grep -E 'libX|libGL|fontconfig'", 1, NULL);
    run("nm -D --defined-only --format=just-symbols " BUNDLE "/tonewright_ui.so", 0, NULL);
    assert_string_equal(printed, "lv2ui_descriptor\n");
}

static void await_focus(Window id, bool wanted)
{
    for (unsigned waits = 0; (focused_window() == id) != wanted;) {
        keep_waiting(&waits, wanted ? "the window to take the keys" : "the window to give back the keys");
    }
}

/// The window runs in another process, and shows how far it has come by taking the keys and giving them back.
static void click_and_enter(Window id, const char *where, const char *text)
{
    xdotool("mousemove --window %lu %s click 1", id, where);
    await_focus(id, true);
    enter(text);
    await_focus(id, false);
}

/// The saved rig shows what the plugin's own player holds.
static void jalv_embeds_it(void **state)
{
    (void)state;
    static child jack;
    static child jalv;
    char server_name[32];
    snprintf(server_name, sizeof server_name, "tw-test-window-%ld", (long)getpid());
    setenv("JACK_DEFAULT_SERVER", server_name, 1);
    setenv("PIPEWIRE_REMOTE", server_name, 1);
    setenv("JACK_NO_START_SERVER", "1", 1);
    child_start(&jack, "jackd --no-realtime --sync --timeout 20000 -d dummy --rate 48000 --period 1024", false);
    run("jack_wait --wait --timeout 60 2>&1 && mkdir lv2 && ln -s " BUNDLE " lv2", 0, NULL);
    child_start(&jalv, "env LV2_PATH=\"$PWD/lv2\" NO_AT_BRIDGE=1 jalv.gtk3 " URN("mono"), false);
    for (unsigned waits = 0; waits == 0 || printed[0] == '\0';) {
        keep_waiting(&waits, "the window");
        run("xdotool search --onlyvisible --classname '^Tonewright$' 2>/dev/null; true", 0, NULL);
    }
    const Window id = strtoul(printed, NULL, 10);
    for (unsigned waits = 0; colour_at(id, 30, 21) != ACCENT;) { // The logo. Until it is drawn, jalv moves the window.
        keep_waiting(&waits, "the window to be drawn");
    }
    click_and_enter(id, "644 207", "7");
    click_and_enter(id, "444 200", "sizes");
    click_and_enter(id, "648 32", "jalv");
    run("cat jalv.rig", 0, NULL);
    assert_contains(printed, "\"sizes.nam\"");
    assert_contains(printed, "\"bass\": 7");
    child_dispose(&jalv);
    child_finish(&jack, SIGTERM);
}

int main(void)
{
    static child server;
    char here[TW_PATH_SIZE];
    prepare_fixtures("test_window_lv2");
    require_programs("Xvfb xdotool jalv.gtk3 jackd jack_wait");
    assert_non_null(getcwd(here, sizeof here));
    setenv("HOME", here, 1);
    start_screen(&server, "");
    const struct CMUnitTest tests[] = {cmocka_unit_test(controls_go_through_the_hosts_ports),
                                       cmocka_unit_test(a_chosen_model_plays_on_after_the_window_closes),
                                       cmocka_unit_test(only_the_window_needs_x11), cmocka_unit_test(jalv_embeds_it)};
    const int failed = cmocka_run_group_tests(tests, NULL, close_world);
    stop_screen(&server);
    return failed;
}
