// The plugin sounds as `render` does.
#include "common/demo/demo.h"
#include "plugin/fixtures.h"
#include "support/decimal_comma.h"

static void the_built_in_amp_plays_until_a_model_is_chosen_and_after_it_is_removed(void **state)
{
    (void)state;
    char *text = demo_amp_create();
    save_bytes("built-in.nam", text, strlen(text));
    free(text);
    host *self = host_start();
    assert_sounds_like(self, "built-in.nam");

    choose_all(self);
    host_settle(self);
    assert_sounds_like(self, ALL_FILES);

    host_set_file(self, URN("model"), "");
    host_set_file(self, URN("pedal"), "");
    host_set_file(self, URN("cabinet"), "");
    host_settle(self);
    assert_sounds_like(self, "built-in.nam");
    assert_string_equal(self->logged, "");
    host_free(self);
}

static void every_format_plays(void **state)
{
    (void)state;
    static const char *const formats[] = {"namb", "namb-v1", "tone3000"};
    host *self = host_start();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        char line[128];
        snprintf(line, sizeof line, "tonewright convert amp.nam amp.namb --format %s", formats[i]);
        run(line, 0, "");
        host_set_file(self, URN("model"), "");
        host_settle(self);
        host_set_file(self, URN("model"), "amp.namb");
        host_settle(self);
        assert_sounds_like(self, "amp.namb");
    }
    host_free(self);
}

static void each_control_does_what_its_option_does(void **state)
{
    (void)state;
    static const struct {
        const char *symbol;
        float value;
        const char *arguments;
    } cases[] = {
        {"input_gain", -7.5F, ALL_FILES " --input-gain -7.5"},
        {"calibrate_input", 1, ALL_FILES " --calibrate-input"},
        {"gate_threshold", -30, ALL_FILES " --gate -30"},
        {"pedal_on", 0, "amp.nam --ir cab.wav"},
        {"pedal_gain", 4, ALL_FILES " --pedal-gain 4"},
        {"bass", 8, ALL_FILES " --bass 8"},
        {"middle", 2, ALL_FILES " --middle 2"},
        {"treble", 9, ALL_FILES " --treble 9"},
        {"cabinet_on", 0, "amp.nam --pedal pedal.nam"},
        {"cabinet_gain", -3, ALL_FILES " --ir-gain -3"},
        {"output_mode", 0, ALL_FILES " --output-mode raw"},
        {"output_gain", 6, ALL_FILES " --output-gain 6"},
    };
    host *self = host_start();
    choose_all(self);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        float *port = host_port(self, cases[i].symbol);
        const float usual = *port;
        *port = cases[i].value;
        host_settle(self);
        assert_sounds_like(self, cases[i].arguments);
        *port = usual;
    }
    *host_port(self, "output_mode") = 2;
    *host_port(self, "interface_level") = 18;
    host_settle(self);
    assert_sounds_like(self, ALL_FILES " --output-mode calibrated --interface-dbu 18");
    host_free(self);
}

static void assert_values_sound_alike(host *self, uint32_t port, float first, float second)
{
    const float values[] = {first, second};
    float *played[2];
    for (size_t i = 0; i < 2; i++) {
        self->values[port] = values[i];
        host_settle(self);
        played[i] = host_play(self, dry, FRAMES, 512);
    }
    assert_memory_equal(played[0], played[1], sizeof dry);
    free(played[0]);
    free(played[1]);
}

static void a_control_keeps_to_its_stated_range_and_takes_nan_as_its_default(void **state)
{
    (void)state;
    host *self = host_start();
    choose_all(self);
    float least[MOST_PORTS];
    float most[MOST_PORTS];
    float usual[MOST_PORTS];
    lilv_plugin_get_port_ranges_float(self->plugin, least, most, usual);
    for (uint32_t port = 0; port < self->inputs[0]; port++) {
        if (!isnan(usual[port])) {
            assert_values_sound_alike(self, port, -INFINITY, least[port]);
            assert_values_sound_alike(self, port, 1e30F, most[port]);
            assert_values_sound_alike(self, port, NAN, usual[port]);
        }
    }
    host_free(self);
}

static void the_gate_can_be_turned_off(void **state)
{
    (void)state;
    host *self = host_start();
    host_set_file(self, URN("model"), "amp.nam");
    *host_port(self, "gate_threshold") = 0;
    *host_port(self, "gate_on") = 0;
    host_settle(self);
    run("tonewright render amp.nam dry.wav open.wav --dc-block --output-mode normalized", 0, NULL);
    float *expected = read_audio("open.wav", &(SF_INFO){0});
    float *played = host_play(self, dry, FRAMES, 64);
    assert_memory_equal(played, expected, sizeof dry);
    free(expected);
    free(played);
    host_free(self);
}

static void quality_picks_a_size_and_within_one_size_changes_nothing(void **state)
{
    (void)state;
    host *self = host_start();
    host_set_file(self, URN("model"), "sizes.nam");
    host_settle(self);
    assert_sounds_like(self, "sizes.nam");
    *host_port(self, "quality") = 0.25F;
    host_settle(self);
    assert_sounds_like(self, "sizes.nam --quality 0.25");

    // A new amp would be crossfaded in, and the old one handed back to the worker.
    host_settle(self);
    const size_t requests = self->requests;
    *host_port(self, "quality") = 0.125F;
    assert_sounds_like(self, "sizes.nam --quality 0.25");
    assert_int_equal(self->requests, requests + 1);
    host_free(self);
}

static void many_instances_with_any_block_size_agree(void **state)
{
    (void)state;
    static const size_t blocks[] = {1, 2, 7, 16, 63, 64, 65, 100, 128, 441, 1024, 4097, 8192, FRAMES};
    host *hosts[COUNT_OF(blocks)];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        hosts[i] = host_start();
        choose_all(hosts[i]);
        host_set_file(hosts[i], URN("model"), i % 2 == 0 ? "amp.nam" : "sizes.nam");
        host_settle(hosts[i]);
    }
    float *expected[] = {rendered("dry.wav", ALL_FILES),
                         rendered("dry.wav", "sizes.nam --pedal pedal.nam --ir cab.wav")};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        float *played = host_play(hosts[i], dry, FRAMES, blocks[i]);
        assert_memory_equal(played, expected[i % 2], sizeof dry);
        free(played);
        host_free(hosts[i]);
    }
    free(expected[0]);
    free(expected[1]);
}

static void stereo_plays_each_side_by_itself_even_in_shared_buffers(void **state)
{
    (void)state;
    float *right = make_noise(5, FRAMES, 0.25);
    write_audio("right.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 1, right, FRAMES);
    float *expected[] = {rendered("dry.wav", ALL_FILES), rendered("right.wav", ALL_FILES)};
    host *self = host_create(URN("stereo"), 48000, WORKER_QUEUED);
    lilv_instance_activate(self->instance);
    choose_all(self);
    for (size_t crossed = 0; crossed < 2; crossed++) {
        static float sides[2][FRAMES];
        memcpy(sides[0], dry, sizeof dry);
        memcpy(sides[1], right, sizeof dry);
        host_settle(self);
        host_run(self, (float *[]){sides[0], sides[1]}, (float *[]){sides[crossed], sides[1 - crossed]}, FRAMES);
        assert_memory_equal(sides[crossed], expected[0], sizeof dry);
        assert_memory_equal(sides[1 - crossed], expected[1], sizeof dry);
    }
    host_free(self);
    free(expected[0]);
    free(expected[1]);
    free(right);
}

static void the_reported_latency_aligns_it_with_render_at_other_rates_and_oversampled(void **state)
{
    (void)state;
    static const struct {
        int rate;
        float oversampling;
    } cases[] = {{44100, 1}, {96000, 1}, {48000, 2}, {48000, 4}};
    host *first = host_start();
    host_set_file(first, URN("model"), "pedal.nam");
    host_settle(first);
    assert_true(*host_port(first, "latency") == 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        // LV2 changes the rate by making a new instance from the old one's state.
        *host_port(first, "oversampling") = cases[i].oversampling;
        host_settle(first);
        host_save(first, "moved");
        host *self = host_create(URN("mono"), cases[i].rate, WORKER_QUEUED);
        lilv_instance_activate(self->instance);
        host_restore(self, "moved");
        host_poll(self);
        const size_t latency = (size_t)*host_port(self, "latency");
        assert_in_range(latency, 1, cases[i].rate / 200);

        float *tone = make_sine(1000, cases[i].rate, FRAMES, 0.5);
        write_audio("tone.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, cases[i].rate, 1, tone, FRAMES);
        float *expected = rendered("tone.wav", "pedal.nam");
        float *played = host_play(self, tone, FRAMES, 128);
        for (size_t frame = FRAMES / 2; frame < FRAMES - 1000; frame++) {
            assert_near((double)played[frame + latency], (double)expected[frame], 1e-3);
        }
        free(tone);
        free(expected);
        free(played);
        host_free(self);
    }
    host_free(first);
}

static float largest_step(const float *samples, size_t from, size_t to)
{
    float largest = 0;
    for (size_t i = from; i < to; i++) {
        assert_true(isfinite(samples[i]));
        largest = fmaxf(largest, fabsf(samples[i] - samples[i - 1]));
    }
    return largest;
}

static void bypass_fades_to_the_input_and_keeps_the_latency(void **state)
{
    (void)state;
    host *self = host_create(URN("mono"), 44100, WORKER_QUEUED);
    lilv_instance_activate(self->instance);
    host_set_file(self, URN("model"), "sizes.nam");
    host_settle(self);
    const float latency = *host_port(self, "latency");
    assert_true(latency > 0);

    // The model turns the tone over, and each switch falls on a crest, where a cut would be a step of over 1.
    enum { PART = 11025 + 110, WHOLE = 3 * PART };
    float *tone = make_sine(100, 44100, WHOLE, 0.5);
    float *out = zeroed_samples(WHOLE);
    const size_t edges[] = {0, PART + (size_t)latency, PART + (size_t)latency + 20 * (size_t)441, WHOLE};
    for (size_t part = 0; part < 3; part++) {
        *host_port(self, "enabled") = part != 1 ? 1 : 0;
        host_run(self, (float *[]){tone + edges[part]}, (float *[]){out + edges[part]}, edges[part + 1] - edges[part]);
        assert_true(*host_port(self, "latency") == latency);
    }
    assert_true(largest_step(out, PART / 2, WHOLE) < 0.02F);
    assert_memory_equal(out + edges[2] - 1000, tone + edges[2] - 1000 - (size_t)latency, 1000 * sizeof(float));
    assert_true(largest_step(out, WHOLE - 1000, WHOLE) > 1.4F * largest_step(tone, 1, 1000));
    free(tone);
    free(out);
    host_free(self);
}

static void a_decimal_comma_changes_nothing(void **state)
{
    (void)state;
    use_decimal_comma();
    the_built_in_amp_plays_until_a_model_is_chosen_and_after_it_is_removed(state);
    host *self = host_start();
    choose_all(self);
    host_settle(self);
    host_save(self, "with-comma");
    host_free(self);
    self = host_start();
    host_restore(self, "with-comma");
    assert_sounds_like(self, ALL_FILES);
    host_free(self);
    setlocale(LC_NUMERIC, "C");
}

int main(void)
{
    prepare_fixtures("plugin_sound");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_amp_plays_until_a_model_is_chosen_and_after_it_is_removed),
        cmocka_unit_test(every_format_plays),
        cmocka_unit_test(each_control_does_what_its_option_does),
        cmocka_unit_test(a_control_keeps_to_its_stated_range_and_takes_nan_as_its_default),
        cmocka_unit_test(the_gate_can_be_turned_off),
        cmocka_unit_test(quality_picks_a_size_and_within_one_size_changes_nothing),
        cmocka_unit_test(many_instances_with_any_block_size_agree),
        cmocka_unit_test(stereo_plays_each_side_by_itself_even_in_shared_buffers),
        cmocka_unit_test(the_reported_latency_aligns_it_with_render_at_other_rates_and_oversampled),
        cmocka_unit_test(bypass_fades_to_the_input_and_keeps_the_latency),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, close_world);
}
