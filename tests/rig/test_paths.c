// Two paths, stereo, the cuts and the gate's times, on examples with known answers.
#include "support/allocations.h"
#include "support/rigs.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum { RATE = 48000, FRAMES = 9600, LAST = FRAMES - 1, BYTES = FRAMES * sizeof(float) };

#define WITH_CHANNELS(inputs, outputs, weights)                                                            \
    "{'version':'0.7.0','architecture':'Linear','sample_rate':48000,'config':{'receptive_field':1,'bias':" \
    "false,'in_channels':" #inputs ",'out_channels':" #outputs "},'weights':[" weights "]}"

/// A rig, and all that tw_rig_change() can give it. Its cabinets play at 0 dB.
typedef struct setup {
    tw_rig *rig;
    tw_model *models[2];
    tw_amp_options amp, b_amp;
    tw_cabinet_options cabinet, b_cabinet;
    tw_controls controls;
    float left[FRAMES], right[FRAMES];
} setup;

static setup *open_setup(size_t inputs, size_t outputs)
{
    setup *own = calloc(1, sizeof *own);
    assert_non_null(own);
    own->amp = own->b_amp = (tw_amp_options)TW_AMP_OPTIONS_INIT;
    own->cabinet = own->b_cabinet = (tw_cabinet_options)TW_CABINET_OPTIONS_INIT;
    own->cabinet.frames = own->b_cabinet.frames = 1;
    own->controls = (tw_controls)TW_CONTROLS_INIT;
    own->controls.cabinet_db = own->controls.b_cabinet_db = 0;
    const tw_rig_options options = {sizeof options, RATE, inputs, outputs, false, NULL};
    assert_int_equal(tw_rig_create(&options, &own->rig, NULL), TW_OK);
    return own;
}

static void close_setup(setup *own)
{
    tw_model_free(own->models[0]);
    tw_model_free(own->models[1]);
    tw_rig_free(own->rig);
    free(own);
}

static tw_rig_changes everything(const setup *own)
{
    return (tw_rig_changes){sizeof(tw_rig_changes), &own->amp,       &own->b_amp,
                            &own->cabinet,          &own->b_cabinet, &own->controls};
}

static void apply(setup *own)
{
    const tw_rig_changes changes = everything(own);
    assert_int_equal(tw_rig_change(own->rig, &changes, NULL), TW_OK);
}

static void play(setup *own, const float *left, const float *right)
{
    const size_t calls_before = allocator_calls;
    assert_true(tw_rig_process(own->rig, (const float *[]){left, right}, (float *[]){own->left, own->right}, FRAMES));
    assert_int_equal(allocator_calls, calls_before);
}

static void play_constants(setup *own, float left, float right)
{
    for (size_t t = 0; t < FRAMES; t++) {
        own->left[t] = left;
        own->right[t] = right;
    }
    play(own, own->left, own->right);
}

static double complex gain_at(setup *own, double hertz)
{
    static const float impulse[FRAMES] = {1};
    apply(own);
    tw_rig_reset(own->rig);
    play(own, impulse, NULL);
    return spectrum_at(own->left, FRAMES, hertz, RATE);
}

static tw_rig_extent extent_of(const setup *own)
{
    tw_rig_extent extent = TW_RIG_EXTENT_INIT;
    assert_int_equal(tw_rig_get_extent(own->rig, &extent, NULL), TW_OK);
    return extent;
}

static void paths_add_and_a_cabinet_alone_shares_the_amp(void **state)
{
    (void)state;
    setup *own = open_setup(1, 1);
    own->amp.model = own->models[0] = model_from(AMPLIFIER(2, ""));
    own->controls.b_level_db = 20;
    assert_near(creal(gain_at(own, 0)), 2, 0);
    own->b_cabinet.samples = (const float[]){0.25F};
    assert_near(creal(gain_at(own, 0)), 2 + 2 * 0.25 * 10, 1e-6);
    assert_int_equal(extent_of(own).amp_channels, 1);
    own->b_amp.model = own->models[1] = model_from(AMPLIFIER(3, ""));
    own->controls.a_invert = true;
    assert_near(creal(gain_at(own, 0)), -2 + 3 * 0.25 * 10, 1e-6);
    assert_int_equal(extent_of(own).amp_channels, 2);
    own->b_amp.pedal = own->amp.model;
    own->controls.b_pedal_db = -20;
    own->controls.b_cabinet = false;
    assert_near(creal(gain_at(own, 0)), -2 + 2 * 0.1 * 3 * 10, 1e-5);
    close_setup(own);
}

/// An impulse at the very start would lose what resampling spreads before it.
static double resampled_gain(setup *own)
{
    static const float impulse[FRAMES] = {[500] = 1};
    apply(own);
    tw_rig_reset(own->rig);
    play(own, impulse, NULL);
    return cabs(spectrum_at(own->left, FRAMES, 1100, RATE));
}

static void paths_with_different_latencies_cancel_when_one_is_inverted(void **state)
{
    (void)state;
    for (size_t late = 0; late < 2; late++) {
        setup *own = open_setup(1, 1);
        own->amp.model = own->models[0] = model_from(AMPLIFIER(1, ""));
        own->b_amp.model = own->models[1] = model_from(AMPLIFIER(1, ""));
        (late == 0 ? &own->amp : &own->b_amp)->oversampling = 2;
        assert_near(resampled_gain(own), 2, 1e-3);
        assert_int_equal(tw_rig_latency(own->rig), 80);
        own->controls.b_invert = true;
        assert_near(resampled_gain(own), 0, 1e-3);
        close_setup(own);
    }
}

static void a_delay_need_not_be_whole_frames(void **state)
{
    (void)state;
    static const double milliseconds[] = {0.005, 0.03, 0.05, 0.26, 1, 19.99, 20};
    setup *own = open_setup(1, 1);
    for (size_t i = 0; i < COUNT_OF(milliseconds); i++) {
        own->controls.a_delay_ms = milliseconds[i];
        const double complex expected = cexp(-2 * M_PI * 5 * milliseconds[i] * (double complex)I);
        assert_near(cabs(gain_at(own, 5000) - expected), 0, 0.01);
        const size_t tail = extent_of(own).tail;
        assert_true(own->left[tail] != 0 && own->left[tail + 1] == 0);
    }
    assert_true(own->left[960] == 1 && tw_rig_latency(own->rig) == 0);
    close_setup(own);
}

static size_t wanted_outputs(const setup *own, size_t channels)
{
    const tw_rig_changes changes = everything(own);
    return tw_rig_wanted_outputs(&changes, channels);
}

static void a_pan_or_a_stereo_cabinet_makes_a_mono_guitar_stereo(void **state)
{
    (void)state;
    for (size_t outputs = 1; outputs <= 2; outputs++) {
        setup *own = open_setup(1, outputs);
        own->amp.model = own->models[0] = model_from(AMPLIFIER(2, ""));
        own->controls.b_pan = 1;
        assert_int_equal(wanted_outputs(own, 1), 1); // There is no path b yet.
        own->b_cabinet.samples = (const float[]){8};
        assert_int_equal(wanted_outputs(own, 1), 2);
        own->controls.a_pan = -0.5;
        apply(own);
        play_constants(own, 1, 0);
        assert_true(outputs == 1 ? own->left[0] == 18 : own->left[0] == 2 && own->right[0] == 17);

        own->b_cabinet.samples = NULL;
        own->controls.a_pan = 0;
        own->cabinet.samples = (const float[]){0};
        own->cabinet.right = (const float[]){3};
        assert_int_equal(wanted_outputs(own, 1), 2);
        assert_int_equal(wanted_outputs(own, 5), 5);
        apply(own);
        play_constants(own, 1, 0);
        assert_true(outputs == 1 ? own->left[LAST] == 3 : own->left[LAST] == 0 && own->right[LAST] == 6);
        close_setup(own);
    }
    assert_int_equal(tw_rig_wanted_outputs(NULL, 1), 1);
}

/// The left input is 1, and the right 0, which must not close the gate on the right.
static void a_models_channels_are_mixed_down_or_spread(void **state)
{
    (void)state;
    static const struct {
        const char *model;
        size_t inputs, outputs, wanted;
        float left, right;
    } cases[] = {{WITH_CHANNELS(1, 2, "2,6"), 1, 1, 2, 4, 0}, {WITH_CHANNELS(1, 2, "2,6"), 1, 2, 2, 2, 6},
                 {WITH_CHANNELS(1, 2, "2,6"), 2, 2, 4, 1, 3}, {WITH_CHANNELS(2, 1, "2,6"), 1, 1, 1, 8, 0},
                 {WITH_CHANNELS(2, 1, "2,6"), 2, 2, 1, 2, 2}, {WITH_CHANNELS(2, 2, "5"), 1, 1, 2, 5, 0},
                 {WITH_CHANNELS(1, 1, "5"), 2, 1, 2, 2.5F, 0}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        setup *own = open_setup(cases[i / 2].inputs, cases[i / 2].outputs);
        own->amp.model = own->models[0] = model_from(cases[i / 2].model);
        own->amp.oversampling = 1 + i % 2;
        own->controls.gate = true;
        assert_int_equal(wanted_outputs(own, cases[i / 2].inputs), cases[i / 2].wanted);
        apply(own);
        play_constants(own, 1, 0);
        assert_near((double)own->left[LAST], (double)cases[i / 2].left, 1e-3);
        assert_near((double)own->right[LAST], (double)cases[i / 2].right, 1e-3);
        close_setup(own);
    }
}

static void a_failed_change_names_its_fault_and_changes_nothing(void **state)
{
    (void)state;
    setup *own = open_setup(2, 2);
    own->amp.model = own->models[0] = model_from(AMPLIFIER(2, ""));
    own->b_amp.model = own->models[1] = model_from(WITH_CHANNELS(1, 3, "1,1,1"));
    own->controls.output_db = 6;
    const tw_rig_changes changes = everything(own);
    tw_error error;
    assert_int_equal(tw_rig_change(own->rig, &changes, &error), TW_ERR_UNSUPPORTED);
    assert_string_equal(error.path, "b_amp");
    assert_contains(error.message, "the model gives 3 channels from 1");
    play_constants(own, 1, 3);
    assert_true(own->left[LAST] == 1 && own->right[LAST] == 3);
    close_setup(own);
}

/// A loud amp that is turned down gives way to a quiet one that is not.
static void gear_and_controls_change_together_with_no_burst(void **state)
{
    (void)state;
    setup *own = open_setup(1, 1);
    own->amp.model = own->models[0] = model_from(AMPLIFIER(100, ""));
    own->controls.output_db = -40;
    apply(own);
    play_constants(own, 1, 0);
    tw_model_free(own->models[0]);
    own->amp.model = own->models[0] = model_from(AMPLIFIER(1, ""));
    own->controls.output_db = -6;
    apply(own);
    own->controls.output_db = 0;
    tw_rig_set_controls(own->rig, &own->controls); // It is later, so it wins, but it waits for the amp too.
    play_constants(own, 1, 0);
    for (size_t t = 0; t < FRAMES; t++) {
        assert_true(own->left[t] > 0 && own->left[t] < 1.001F);
    }
    assert_true(own->left[LAST] == 1);
    close_setup(own);
}

static void path_b_comes_changes_and_goes_without_a_click(void **state)
{
    (void)state;
    enum { AMP = 1, CABINET = 2 };
    static const unsigned steps[] = {CABINET, 0, AMP, 0, AMP | CABINET, CABINET, AMP | CABINET, AMP, CABINET, 0};
    static const float echo[1500] = {[0] = 0.5F, [1499] = 0.5F};
    setup *own = open_setup(1, 1);
    tw_model *model = model_from(AMPLIFIER(0.5, ""));
    float *sine = make_sine(100, RATE, FRAMES + 120, 1);
    const float *cosine = sine + 120; // It repeats seamlessly, and each change comes at its peak.
    own->b_cabinet.frames = COUNT_OF(echo);
    own->b_amp.oversampling = 2;
    play(own, cosine, NULL);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        own->b_amp.model = (steps[i] & AMP) != 0 ? model : NULL;
        own->b_cabinet.samples = (steps[i] & CABINET) != 0 ? echo : NULL;
        own->controls.b_delay_ms = 0.37 * (double)i;
        apply(own);
        const float before = own->left[LAST];
        play(own, cosine, NULL);
        for (size_t t = 0; t < FRAMES; t++) {
            assert_near((double)own->left[t], (double)(t > 0 ? own->left[t - 1] : before), 0.03);
        }
    }
    play(own, cosine, NULL);
    assert_memory_equal(own->left, cosine, BYTES);
    tw_model_free(model);
    free(sine);
    close_setup(own);
}

static void gear_that_stays_rings_on_through_a_change(void **state)
{
    (void)state;
    static const float echo[FRAMES + 100] = {[FRAMES + 99] = 1};
    setup *own = open_setup(1, 1);
    own->cabinet = (tw_cabinet_options){sizeof own->cabinet, echo, COUNT_OF(echo), RATE, NULL};
    gain_at(own, 0);
    own->b_amp.model = own->models[1] = model_from(AMPLIFIER(1, ""));
    const tw_rig_changes changes = {sizeof changes, &own->amp, .b_amp = &own->b_amp};
    assert_int_equal(tw_rig_change(own->rig, &changes, NULL), TW_OK);
    play_constants(own, 0, 0);
    assert_near((double)own->left[99], 1, 1e-5);
    close_setup(own);
}

static void the_cuts_are_butterworth_filters(void **state)
{
    (void)state;
    setup *own = open_setup(1, 1);
    for (size_t high = 0; high < 2; high++) {
        const double corner = high ? 5000 : 200;
        own->controls.low_cut_hz = high ? 0 : corner;
        own->controls.high_cut_hz = high ? corner : 20000;
        for (int octave = -2; octave <= 2; octave++) {
            const double hertz = ldexp(corner, octave);
            const double ratio = tan(M_PI * hertz / RATE) / tan(M_PI * corner / RATE);
            assert_near(decibels_of(gain_at(own, hertz)), -10 * log10(1 + pow(ratio, high ? 4 : -4)), 0.01);
        }
    }
    close_setup(own);
}

/// Milliseconds from the end of a note, 30 dB over the threshold, until the hum after it is 20 dB down.
static double closing_ms(double hold_ms, double release_ms)
{
    setup *own = open_setup(1, 1);
    own->controls.gate = true;
    own->controls.gate_threshold_db = -30;
    own->controls.gate_hold_ms = hold_ms;
    own->controls.gate_release_ms = release_ms;
    apply(own);
    play_constants(own, 1, 0);
    play_constants(own, 1e-4F, 0);
    size_t frames = 0;
    while (frames < FRAMES && own->left[frames] > 1e-5F) {
        frames++;
    }
    close_setup(own);
    return 1000.0 * (double)frames / RATE;
}

static void the_gate_holds_and_releases_as_asked(void **state)
{
    (void)state;
    // The level falls 3 dB in a fifth of the release, and has 40 dB to go.
    assert_near(closing_ms(0, 50), 133, 1);
    assert_near(closing_ms(0, 2), 5.3, 0.2);
    assert_near(closing_ms(100, 2), 104, 0.2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_add_and_a_cabinet_alone_shares_the_amp),
        cmocka_unit_test(paths_with_different_latencies_cancel_when_one_is_inverted),
        cmocka_unit_test(a_delay_need_not_be_whole_frames),
        cmocka_unit_test(a_pan_or_a_stereo_cabinet_makes_a_mono_guitar_stereo),
        cmocka_unit_test(a_models_channels_are_mixed_down_or_spread),
        cmocka_unit_test(a_failed_change_names_its_fault_and_changes_nothing),
        cmocka_unit_test(gear_and_controls_change_together_with_no_burst),
        cmocka_unit_test(path_b_comes_changes_and_goes_without_a_click),
        cmocka_unit_test(gear_that_stays_rings_on_through_a_change),
        cmocka_unit_test(the_cuts_are_butterworth_filters),
        cmocka_unit_test(the_gate_holds_and_releases_as_asked),
    };
    return start_counting() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
