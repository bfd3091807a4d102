// What only the hosts of VST3 do.
#include "hosts/session.h"
#include "hosts/vst3_host.h"

static take played;
static take expected;

static void a_host_without_a_timer_still_hears_of_latency(void **state)
{
    (void)state;
    host *self = host_create_with(1, 1, false);
    assert_true(host_activate(self, 48000));
    play(self, &played, 256, &(change){0, TW_PARAMETER_OVERSAMPLING, 1}, 1);
    play_until_notice(self, &self->heard.latency, "a change of latency");
    assert_true(host_latency(self) > 0);
    host_free(self);
}

static void other_channels_are_refused_with_the_nearest(void **state)
{
    (void)state;
    enum { MONO = V3_SPEAKER_M, STEREO = V3_SPEAKER_L | V3_SPEAKER_R, SURROUND = 0x3F };
    static const v3_speaker_arrangement cases[][4] = {
        {STEREO, MONO, MONO, MONO}, {SURROUND, SURROUND, STEREO, STEREO}, {MONO, SURROUND, MONO, STEREO}};
    host *self = host_create(1, 1);
    const struct v3_audio_processor *processor = *self->processor;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        v3_speaker_arrangement in = cases[i][0];
        v3_speaker_arrangement out = cases[i][1];
        assert_int_equal(processor->set_bus_arrangements(self->processor, &in, 1, &out, 1), V3_FALSE);
        assert_int_equal(processor->get_bus_arrangement(self->processor, V3_INPUT, 0, &in), V3_OK);
        assert_int_equal(processor->get_bus_arrangement(self->processor, V3_OUTPUT, 0, &out), V3_OK);
        assert_true(in == cases[i][2] && out == cases[i][3]);
    }
    host_free(self);
}

static void a_host_may_ask_for_other_channels_but_not_while_it_plays(void **state)
{
    (void)state;
    v3_speaker_arrangement mono = V3_SPEAKER_M;
    v3_speaker_arrangement stereo = V3_SPEAKER_L | V3_SPEAKER_R;
    host *self = host_create(1, 1);
    const struct v3_audio_processor *processor = *self->processor;
    assert_int_equal(processor->set_bus_arrangements(self->processor, &stereo, 1, &stereo, 1), V3_OK);
    self->inputs = self->outputs = 2;
    assert_true(load_file(self, "full.rig") && host_activate(self, 48000));
    assert_int_equal(processor->set_bus_arrangements(self->processor, &mono, 1, &mono, 1), V3_FALSE);
    assert_int_equal(processor->set_bus_arrangements(self->processor, &stereo, 1, &stereo, 1), V3_OK);
    play(self, &played, 256, NULL, 0);
    render(&expected, 2, 2, 48000, FULL_SOUND);
    assert_same_sound(&played, &expected, 2);
    host_free(self);
}

static int parameter_of_controller(host *self, int16_t controller)
{
    struct v3_midi_mapping **map = interface_of(self->controller, v3_midi_mapping_iid);
    v3_param_id id = 0;
    const v3_result result = (*map)->get_midi_controller_assignment(map, 0, 3, controller, &id);
    (*map)->unref(map);
    return result == V3_TRUE ? (int)id : PLAYER_NONE;
}

static void the_host_is_given_the_controllers_that_sweep_a_whole_range(void **state)
{
    (void)state;
    save_quoted("pedalboard.rig", "{'tonewright_rig':1,'files':{'model':'built-in'},'midi':{'20':'treble',"
                                  "'21':'oversampling','22':{'parameter':'output_gain','from':-40,'to':0}}}");
    host *self = start_host(1, 1, "pedalboard.rig");
    assert_int_equal((*self->component)->get_bus_count(self->component, V3_EVENT, V3_INPUT), 1);
    host_idle(self);
    assert_int_equal(self->midi_map_changes, 1);
    static const int16_t cases[][2] = {{20, TW_PARAMETER_TREBLE},
                                       {21, TW_PARAMETER_OVERSAMPLING},
                                       {22, PLAYER_NONE},
                                       {PLAYER_BYPASS_CONTROLLER, TW_PARAMETER_BYPASS},
                                       {PLAYER_VOLUME_CONTROLLER, PLAYER_NONE},
                                       {129, PLAYER_NONE},
                                       {-1, PLAYER_NONE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(parameter_of_controller(self, cases[i][0]), cases[i][1]);
    }
    host_free(self);
}

static void it_learns_the_controller_that_the_host_hears(void **state)
{
    (void)state;
    host *self = start_host(1, 1, NULL);
    struct v3_midi_learn **learning = interface_of(self->controller, v3_midi_learn_iid);
    assert_int_equal((*learning)->on_live_midi_controller_input(learning, 0, 0, 30), V3_FALSE);
    player_learn(host_player(self), TW_PARAMETER_BASS);
    assert_int_equal((*learning)->on_live_midi_controller_input(learning, 0, 0, 129), V3_FALSE); // The pitch wheel.
    assert_int_equal((*learning)->on_live_midi_controller_input(learning, 0, 0, 31), V3_TRUE);
    (*learning)->unref(learning);
    play_until_notice(self, &self->midi_map_changes, "the learned controller");
    assert_int_equal(parameter_of_controller(self, 31), TW_PARAMETER_BASS);
    assert_int_equal(self->heard.dirty, 1);
    host_free(self);
}

static void after_a_rig_the_controller_is_not_behind_automation(void **state)
{
    (void)state;
    host *self = start_host(1, 1, NULL);
    play(self, &played, 256, &(change){0, TW_PARAMETER_INPUT_GAIN, 10}, 1);
    save_quoted("same.rig", "{'tonewright_rig':1,'files':{'model':'built-in'},'parameters':{'input_gain':10}}");
    player_request_file(host_player(self), PLAYER_MODEL, "same.rig");
    play_until_notice(self, &self->heard.values, "the rig's values");
    assert_near(host_get(self, TW_PARAMETER_INPUT_GAIN), 10, 0);
    host_free(self);
}

static void missing_buffers_do_no_harm(void **state)
{
    (void)state;
    host *self = start_host(2, 2, "full.rig");
    host_process(self, (float *[]){dry.samples[0], NULL}, (float *[]){played.samples[0], played.samples[1]}, FRAMES,
                 NULL, 0);
    render(&expected, 1, 1, 48000, FULL_SOUND);
    memcpy(expected.samples[1], expected.samples[0], sizeof expected.samples[0]);
    assert_same_sound(&played, &expected, 2);

    host_process(self, NULL, (float *[]){played.samples[0], played.samples[1]}, FRAMES, NULL, 0);
    assert_memory_equal(&played, &(take){0}, sizeof played);
    host_process(self, (float *[]){dry.samples[0], dry.samples[1]}, NULL, FRAMES, NULL, 0);
    host_free(self);
}

static void what_the_controller_is_shown_late_does_not_steer_the_sound(void **state)
{
    (void)state;
    host *self = start_host(1, 1, "full.rig");
    assert_int_equal((*self->controller)->set_parameter_normalised(self->controller, TW_PARAMETER_MIDDLE, 1), V3_OK);
    assert_near(host_get(self, TW_PARAMETER_MIDDLE), 10, 0);
    assert_sounds_like(self, FULL_SOUND);
    host_free(self);
}

int main(void)
{
    prepare_session("vst3");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_without_a_timer_still_hears_of_latency),
        cmocka_unit_test(other_channels_are_refused_with_the_nearest),
        cmocka_unit_test(a_host_may_ask_for_other_channels_but_not_while_it_plays),
        cmocka_unit_test(the_host_is_given_the_controllers_that_sweep_a_whole_range),
        cmocka_unit_test(it_learns_the_controller_that_the_host_hears),
        cmocka_unit_test(after_a_rig_the_controller_is_not_behind_automation),
        cmocka_unit_test(missing_buffers_do_no_harm),
        cmocka_unit_test(what_the_controller_is_shown_late_does_not_steer_the_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
