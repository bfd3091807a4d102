// The plugins, ports and parameters of every release are still there, and the states that it saved restore whole.
#include "plugin/host.h"
#include "reference/recorded.h"
#include "released/releases.h"
#include "support/shell.h"

#include <lv2/patch/patch.h>

static bool port_is(const LilvPlugin *plugin, const LilvPort *port, const char *kind)
{
    LilvNode *node = lilv_new_uri(world, kind);
    const bool is = lilv_port_is_a(plugin, port, node);
    lilv_node_free(node);
    return is;
}

static void describe_port(const LilvPlugin *plugin, uint32_t index, FILE *text)
{
    static const char *const kinds[][2] = {{LV2_CORE__AudioPort, "audio"},
                                           {LV2_CORE__ControlPort, "control"},
                                           {LV2_ATOM__AtomPort, "atom"},
                                           {LV2_CORE__InputPort, "input"},
                                           {LV2_CORE__OutputPort, "output"}};
    const LilvPort *port = lilv_plugin_get_port_by_index(plugin, index);
    fprintf(text, "%s port %u %s", lilv_node_as_uri(lilv_plugin_get_uri(plugin)), (unsigned)index,
            lilv_node_as_string(lilv_port_get_symbol(plugin, port)));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (port_is(plugin, port, kinds[i][0])) {
            fprintf(text, " %s", kinds[i][1]);
        }
    }
    LilvNode *range[3];
    lilv_port_get_range(plugin, port, &range[0], &range[1], &range[2]);
    if (range[0] != NULL) {
        fprintf(text, " %g from %g to %g", (double)lilv_node_as_float(range[0]), (double)lilv_node_as_float(range[1]),
                (double)lilv_node_as_float(range[2]));
    }
    fputc('\n', text);
    for (size_t i = 0; i < COUNT_OF(range); i++) {
        lilv_node_free(range[i]);
    }
}

/// Describes the ports as plugin.txt does.
static void describe_plugins(FILE *text)
{
    const LilvPlugins *plugins = lilv_world_get_all_plugins(world);
    LILV_FOREACH(plugins, each, plugins)
    {
        const LilvPlugin *plugin = lilv_plugins_get(plugins, each);
        for (uint32_t i = 0; i < lilv_plugin_get_num_ports(plugin); i++) {
            describe_port(plugin, i, text);
        }
    }
}

/// `line` is "PLUGIN parameter URI". A parameter may be listed under a newer URI, so it is tried and not looked up.
static void assert_parameter_takes_a_file(char *line)
{
    const char *parameter = strrchr(line, ' ') + 1;
    line[strcspn(line, " ")] = '\0';
    const char *file = strcmp(parameter, URN("cabinet")) == 0 ? "input.wav" : "models/lstm.v1.namb";
    host *self = host_create(line, 48000, WORKER_QUEUED);
    lilv_instance_activate(self->instance);
    host_set_file(self, parameter, file);
    host_settle(self);
    host_get(self, parameter);
    host_poll(self);
    assert_contains(host_notified_path(self, parameter), file);
    host_free(self);
}

static void every_port_and_parameter_is_still_there(void **state)
{
    char *today = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&today, &size);
    assert_non_null(text);
    describe_plugins(text);
    fclose(text);

    FILE *list = fopen(enter_folder_of(*state), "r");
    assert_non_null(list);
    char line[256];
    char whole[sizeof line + 1] = "";
    while (read_entry(list, line, sizeof line)) {
        snprintf(whole, sizeof whole, "%s\n", line);
        if (strstr(line, " parameter ") != NULL) {
            assert_parameter_takes_a_file(line);
        } else {
            assert_contains(today, whole);
        }
    }
    assert_string_not_equal(whole, "");
    fclose(list);
    free(today);
}

/// The first release's filters did not start settled, so its first moments had a thump that is no part of the sound.
static void play_a_second_of_silence(host *self)
{
    enum { BLOCK = 480, BLOCKS = 100 };
    float silence[BLOCK] = {0};
    float out[2][BLOCK];
    for (size_t i = 0; i < BLOCKS; i++) {
        host_run(self, (float *[2]){silence, silence}, (float *[2]){out[0], out[1]}, BLOCK);
    }
}

/// Plays the release's input, with the same backwards in a second channel.
static void assert_sounds_as_released(host *self, const char *folder, const char *recording)
{
    char path[2 * PATH_MAX];
    SF_INFO format;
    snprintf(path, sizeof path, "%s/../../input.wav", folder);
    float *left = read_audio(path, &format);
    const size_t frames = (size_t)format.frames;
    snprintf(path, sizeof path, "%s/%s", folder, recording);
    float *expected = read_audio(path, &format);
    assert_int_equal(format.frames, frames);
    assert_int_equal(format.channels, self->channels);

    float *right = zeroed_samples(frames);
    for (size_t i = 0; i < frames; i++) {
        right[i] = left[frames - 1 - i];
    }
    float *out = zeroed_samples(2 * frames);
    play_a_second_of_silence(self);
    host_run(self, (float *[2]){left, right}, (float *[2]){out, out + frames}, frames);
    float *played = zeroed_samples(frames * self->channels);
    for (size_t i = 0; i < frames * self->channels; i++) {
        played[i] = out[i % self->channels * frames + i / self->channels];
    }
    assert_near(error_to_variance(played, expected, frames, self->channels), 0, 1e-9);
    free(played);
    free(out);
    free(right);
    free(expected);
    free(left);
}

static void assert_names_its_files(host *self)
{
    static const char *const files[][2] = {
        {URN("model"), "/My amp.nam"}, {URN("pedal"), "/p\u00E9dale.namb"}, {URN("cabinet"), "/cabinet.wav"}};
    host_get(self, NULL);
    host_poll(self);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_contains(host_notified_path(self, files[i][0]), files[i][1]);
    }
}

static host *restore(const char *uri, const char *folder, worker_mode mode)
{
    host *self = host_create(uri, 48000, mode);
    assert_non_null(self->instance);
    self->logged[0] = '\0';
    host_restore(self, folder);
    lilv_instance_activate(self->instance);
    assert_string_equal(self->logged, "");
    return self;
}

static void assert_restores_whole(const char *uri, const char *saved, const char *recordings)
{
    // With no worker the ports cannot put the amp's settings right, so those must come from the state.
    host *self = restore(uri, saved, WORKER_ABSENT);
    assert_sounds_as_released(self, recordings, "saved.wav");
    assert_names_its_files(self);
    host_free(self);

    // A size that was not playing, and a pedal that was off, are in the state too.
    self = restore(uri, saved, WORKER_QUEUED);
    *host_port(self, "quality") = 1;
    *host_port(self, "pedal_on") = 1;
    host_settle(self);
    assert_sounds_as_released(self, recordings, "full.wav");
    host_free(self);
}

/// None of the files that a state names exists.
static void it_restores_whole_and_can_be_saved_again(void **state)
{
    enter_folder_of(*state);
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    char uri[PATH_MAX];
    snprintf(uri, sizeof uri, URN("%s"), strrchr(folder, '/') + 1);
    enter_empty_folder("released_plugin");
    assert_restores_whole(uri, folder, folder);

    host *self = restore(uri, folder, WORKER_QUEUED);
    host_save(self, "again");
    host_free(self);
    assert_restores_whole(uri, "again", folder);
}

int main(void)
{
    open_world(BUNDLE);
    int failures = test_each_released("*/plugin.txt", every_port_and_parameter_is_still_there);
    failures += test_each_released("*/states/*/state.ttl", it_restores_whole_and_can_be_saved_again);
    close_world(NULL);
    return failures != 0;
}
