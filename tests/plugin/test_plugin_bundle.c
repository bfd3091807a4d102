// The bundle as it is installed: its description, and its binary's symbols.
#include "plugin/fixtures.h"

static const char *const PLUGINS[] = {URN("mono"), URN("stereo")};

static void it_passes_lv2_validate(void **state)
{
    (void)state;
    run("lv2_validate tonewright.lv2/*.ttl", 0, "");
    assert_contains(printed, "Found 0 errors");
    run("sed s/lv2:default/lv2:fault/ tonewright.lv2/mono.ttl >bad.ttl; ! lv2_validate tonewright.lv2/common.ttl "
        "bad.ttl",
        0, "fault");
}

static void the_binary_exports_one_symbol_and_needs_no_voicebank_library(void **state)
{
    (void)state;
    run("nm -D --defined-only tonewright.lv2/tonewright.so | cut -d ' ' -f 3", 0, NULL);
    assert_string_equal(printed, "lv2_descriptor\n");
    run("objdump -p tonewright.lv2/tonewright.so | grep NEEDED", 0, NULL);
    assert_contains(printed, "libsndfile");
    assert_true(strstr(printed, "libzip") == NULL && strstr(printed, "libmd") == NULL &&
                strstr(printed, "libtonewright") == NULL);
}

static void list_ports(const LilvPlugin *plugin, FILE *list)
{
    float least[MOST_PORTS];
    float most[MOST_PORTS];
    float usual[MOST_PORTS];
    lilv_plugin_get_port_ranges_float(plugin, least, most, usual);
    for (uint32_t i = 0; i < lilv_plugin_get_num_ports(plugin); i++) {
        fputs(lilv_node_as_string(lilv_port_get_symbol(plugin, lilv_plugin_get_port_by_index(plugin, i))), list);
        if (!isnan(usual[i])) {
            fprintf(list, "=%g(%g..%g)", (double)usual[i], (double)least[i], (double)most[i]);
        }
        fputc(' ', list);
    }
}

/// Projects depend on these.
static void the_ports_are_frozen(void **state)
{
    (void)state;
#define CONTROLS                                                                                                      \
    "control notify enabled=1(0..1) latency input_gain=0(-20..20) calibrate_input=0(0..1) "                           \
    "interface_level=12(-60..60) gate_on=1(0..1) gate_threshold=-80(-100..0) pedal_on=1(0..1) pedal_gain=0(-40..40) " \
    "bass=5(0..10) middle=5(0..10) treble=5(0..10) quality=1(0..1) oversampling=1(1..4) cabinet_on=1(0..1) "          \
    "cabinet_gain=-18(-40..20) output_mode=1(0..2) output_gain=0(-40..40) "
#define ADDED                                                                                                          \
    "matched=0(0..1) midi dc_blocker=1(0..1) low_cut=0(0..1000) high_cut=20000(1000..20000) gate_hold=0(0..500) "      \
    "gate_release=50(1..1000) a_level=0(-60..20) a_pan=0(-1..1) a_invert=0(0..1) a_delay=0(0..20) b_level=0(-60..20) " \
    "b_pan=0(-1..1) b_invert=0(0..1) b_delay=0(0..20) b_pedal_gain=0(-40..40) b_cabinet_on=1(0..1) "                   \
    "b_cabinet_gain=-18(-40..20) "
    static const char *const expected[] = {CONTROLS "in out " ADDED,
                                           CONTROLS "in_left out_left in_right out_right " ADDED};
    for (size_t i = 0; i < COUNT_OF(PLUGINS); i++) {
        char text[1024] = "";
        FILE *list = fmemopen(text, sizeof text, "w");
        list_ports(find_plugin(PLUGINS[i]), list);
        fclose(list);
        assert_string_equal(text, expected[i]);
    }
}

static void assert_states(const LilvPlugin *plugin, const char *predicate, const char *object)
{
    LilvNode *nodes[] = {lilv_new_uri(world, predicate), lilv_new_uri(world, object)};
    LilvNodes *values = lilv_plugin_get_value(plugin, nodes[0]);
    assert_true(lilv_nodes_contains(values, nodes[1]));
    lilv_nodes_free(values);
    lilv_node_free(nodes[0]);
    lilv_node_free(nodes[1]);
}

static void assert_designates(const LilvPlugin *plugin, const char *designation, const char *symbol)
{
    LilvNode *node = lilv_new_uri(world, designation);
    const LilvPort *port = lilv_plugin_get_port_by_designation(plugin, NULL, node);
    assert_non_null(port);
    assert_string_equal(lilv_node_as_string(lilv_port_get_symbol(plugin, port)), symbol);
    lilv_node_free(node);
}

static void hosts_find_the_files_the_bypass_and_the_latency(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(PLUGINS); i++) {
        const LilvPlugin *plugin = find_plugin(PLUGINS[i]);
        assert_states(plugin, LV2_CORE__optionalFeature, LV2_CORE__hardRTCapable);
        assert_states(plugin, LV2_PATCH__writable, URN("model"));
        assert_states(plugin, LV2_PATCH__writable, URN("pedal"));
        assert_states(plugin, LV2_PATCH__writable, URN("speaker"));
        assert_designates(plugin, LV2_CORE__enabled, "enabled");
        assert_designates(plugin, LV2_CORE__latency, "latency");
        host *self = host_create(PLUGINS[i], 48000, WORKER_QUEUED);
        assert_non_null(self->instance);
        host_free(self);
    }
}

static int install_and_open(void **state)
{
    (void)state;
    // With DESTDIR, even an absolute TONEWRIGHT_LV2_DIR lands in this folder.
    run("DESTDIR=$PWD/root '" CMAKE "' -DCOMPONENT=plugin -P '" BUILD "/apps/plugin/lv2/cmake_install.cmake' && "
        "mv \"$(find root -name tonewright.lv2)\" . && printf %s \"$PWD/tonewright.lv2\" >place",
        0, NULL);
    run("cat place", 0, NULL);
    open_world(printed);
    return 0;
}

int main(void)
{
    enter_empty_folder("plugin_bundle");
    run("command -v lv2_validate >/dev/null && command -v sord_validate; true", 0, NULL);
    if (printed[0] == '\0') {
        puts("Skipped: it needs lv2_validate and sord_validate.");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_passes_lv2_validate),
        cmocka_unit_test(the_binary_exports_one_symbol_and_needs_no_voicebank_library),
        cmocka_unit_test(the_ports_are_frozen),
        cmocka_unit_test(hosts_find_the_files_the_bypass_and_the_latency),
    };
    return cmocka_run_group_tests(tests, install_and_open, close_world);
}
