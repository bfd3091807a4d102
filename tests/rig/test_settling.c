// A rig starts as if it had always heard silence, though its models give a constant then.
#include "support/rigs.h"
#include "support/rng.h"
#include "support/test.h"

#include <stdlib.h>

enum { FRAMES = 6000, TAPS = 3000 };

/// Their taps sum to 1, and they add 0.1 and 0.05.
#define BIASED(weights) AMPLIFIER(1, ",'config':{'receptive_field':3,'bias':true},'weights':[" weights "]")
#define AMP BIASED("0.5,0.25,0.25,0.1")
#define PEDAL BIASED("0.25,0.25,0.5,0.05")

typedef struct setup {
    double rate;
    size_t oversampling;
    bool pedal, cabinet, dc_blocker, gate;
    double bass;
    double level; ///< Of the output in silence.
} setup;

static tw_controls controls_for(const setup *wanted)
{
    tw_controls controls = TW_CONTROLS_INIT;
    controls.bass = wanted->bass;
    controls.treble = 10 - wanted->bass;
    controls.dc_blocker = wanted->dc_blocker;
    controls.gate = wanted->gate;
    controls.pedal_db = 6;
    controls.cabinet_db = -20;
    return controls;
}

static tw_rig *rig_for(const setup *wanted)
{
    tw_rig *rig = make_rig(wanted->rate, 1, false);
    tw_model *amp = model_from(AMP);
    tw_model *pedal = wanted->pedal ? model_from(PEDAL) : NULL;
    give_amp(rig, amp, pedal, wanted->oversampling);
    tw_model_free(amp);
    tw_model_free(pedal);
    float taps[TAPS] = {[0] = 1, [700] = 1, [TAPS - 1] = 3};
    give_cabinet(rig, wanted->cabinet ? taps : NULL, TAPS, 48000);
    const tw_controls controls = controls_for(wanted);
    tw_rig_set_controls(rig, &controls);
    return rig;
}

static void assert_silence_gives(tw_rig *rig, double level)
{
    float *samples = zeroed_samples(FRAMES);
    assert_true(play_rig_into(rig, samples, samples, FRAMES));
    for (size_t t = 0; t < FRAMES; t++) {
        assert_near((double)samples[t], level, 1e-6);
    }
    free(samples);
}

static void silence_gives_a_constant_from_the_first_frame(void **state)
{
    (void)state;
    static const setup setups[] = {
        {48000, 1, .dc_blocker = true, .bass = 5, .level = 0},
        {48000, 1, .bass = 10, .level = 1},
        {48000, 1, .cabinet = true, .bass = 5, .level = 0.05},
        {44100, 1, .bass = 5, .level = 0.1},
        {48000, 4, .bass = 5, .level = 0.1},
        {48000, 1, .gate = true, .cabinet = true, .dc_blocker = true, .bass = 10, .level = 0},
        {48000, 1, .pedal = true, .dc_blocker = true, .bass = 5, .level = 0},
        {96000, 2, .pedal = true, .cabinet = true, .dc_blocker = true, .bass = 8, .level = 0},
    };
    float *noise = make_noise(1, FRAMES, 0.5);
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        tw_rig *rig = rig_for(&setups[i]);
        assert_silence_gives(rig, setups[i].level);
        free(play_rig(rig, noise, FRAMES));
        tw_rig_reset(rig);
        assert_silence_gives(rig, setups[i].level);
        tw_rig_free(rig);
    }
    free(noise);
}

static void a_note_at_the_start_sounds_as_it_does_after_silence(void **state)
{
    (void)state;
    enum { WAIT = 44100 };
    float *late = zeroed_samples(WAIT + FRAMES);
    rng_fill(&(rng){1}, late + WAIT, FRAMES, 0.5);
    tw_rig *rig = rig_for(&(setup){48000, 1, .pedal = true, .cabinet = true, .dc_blocker = true, .bass = 7});
    float *waited = play_rig(rig, late, WAIT + FRAMES);
    tw_rig_reset(rig);
    float *at_once = play_rig(rig, late + WAIT, FRAMES);
    for (size_t t = 0; t < FRAMES; t++) {
        assert_near((double)at_once[t], (double)waited[WAIT + t], 1e-6);
    }
    tw_rig_free(rig);
    free(late);
    free(waited);
    free(at_once);
}

static void coming_back_from_bypass_makes_no_thump(void **state)
{
    (void)state;
    const setup wanted = {44100, 1, .cabinet = true, .dc_blocker = true, .bass = 10};
    tw_rig *rig = rig_for(&wanted);
    tw_controls controls = controls_for(&wanted);
    for (size_t round = 0; round < 4; round++) {
        controls.bypass = round % 2 == 0;
        tw_rig_set_controls(rig, &controls);
        assert_silence_gives(rig, 0);
    }
    tw_rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(silence_gives_a_constant_from_the_first_frame),
        cmocka_unit_test(a_note_at_the_start_sounds_as_it_does_after_silence),
        cmocka_unit_test(coming_back_from_bypass_makes_no_thump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
