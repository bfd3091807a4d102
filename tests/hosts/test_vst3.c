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
        cmocka_unit_test(missing_buffers_do_no_harm),
        cmocka_unit_test(what_the_controller_is_shown_late_does_not_steer_the_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
