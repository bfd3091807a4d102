// Levels, the gate, the tone stack and the DC blocker, against the official plugin's formulas.
#include "support/play.h"
#include "support/rigs.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <math.h>
#include <stdlib.h>

static const double RATES[] = {8000, 44100, 48000, 384000};

#define LEVELS(members) ",'metadata':{" members "}"
#define AMP AMPLIFIER(1, LEVELS("'loudness':-11,'input_level_dbu':15,'output_level_dbu':4.5"))
#define PEDAL AMPLIFIER(1, LEVELS("'loudness':-30,'input_level_dbu':2,'output_level_dbu':-6"))

static double gain_db(const char *amp, const char *pedal, double quality, const tw_controls *controls)
{
    tw_model *models[] = {amp != NULL ? model_from(amp) : NULL, pedal != NULL ? model_from(pedal) : NULL};
    tw_rig *rig = make_rig(48000, 1, false);
    assert_int_equal(
        tw_rig_set_amp(rig, &(tw_amp_options){sizeof(tw_amp_options), models[0], models[1], quality, 1, false}, NULL),
        TW_OK);
    tw_model_free(models[0]);
    tw_model_free(models[1]);
    tw_rig_set_controls(rig, controls);
    float sample = 1;
    play_rig_into(rig, &sample, &sample, 1);
    tw_rig_free(rig);
    return decibels_of((double)sample);
}

static void gains_and_calibration_add_up_in_decibels(void **state)
{
    (void)state;
    assert_near(gain_db(AMP, PEDAL, 1, NULL), 0, 0);
    tw_controls controls = TW_CONTROLS_INIT;
    controls.input_db = 3;
    controls.pedal_db = 0.5;
    controls.output_db = -10;
    controls.interface_dbu = 9;
    assert_near(gain_db(NULL, NULL, 1, &controls), -7, 1e-5);
    assert_near(gain_db(AMP, NULL, 1, &controls), -7, 1e-5);
    assert_near(gain_db(AMP, PEDAL, 1, &controls), -6.5, 1e-5);
    controls.output_mode = TW_OUTPUT_NORMALIZED;
    assert_near(gain_db(AMP, NULL, 1, &controls), -7 + (-18 + 11), 1e-5);
    assert_near(gain_db(NULL, PEDAL, 1, &controls), -7 + (-18 + 30), 1e-5);
    assert_near(gain_db(AMPLIFIER(1, ""), NULL, 1, &controls), -7, 1e-5);
    controls.output_mode = TW_OUTPUT_CALIBRATED;
    assert_near(gain_db(AMP, NULL, 1, &controls), -7 + (4.5 - 9), 1e-5);
    controls.calibrate_input = true;
    assert_near(gain_db(AMP, NULL, 1, &controls), -7 + (9 - 15) + (4.5 - 9), 1e-5);
    assert_near(gain_db(AMP, PEDAL, 1, &controls), -6.5 + (9 - 2) + (-6 - 15) + (4.5 - 9), 1e-5);
    assert_near(gain_db(AMPLIFIER(1, ""), AMPLIFIER(1, ""), 1, &controls), -6.5, 1e-5);
}

static void the_input_gain_comes_before_the_model_and_the_output_gain_after(void **state)
{
    (void)state;
    static const char adds_one[] = AMPLIFIER(1, ",'config':{'receptive_field':1,'bias':true},'weights':[1,1]");
    tw_controls controls = TW_CONTROLS_INIT;
    controls.input_db = 20;
    controls.output_db = -40;
    assert_near(gain_db(adds_one, NULL, 1, &controls), decibels_of((10 + 1) * 0.01), 1e-5);
}

static void levels_come_from_the_submodel_and_then_its_container(void **state)
{
    (void)state;
#define SMALL SUBMODEL(0.3, AMPLIFIER(1, LEVELS("'loudness':-20")))
#define MEDIUM SUBMODEL(0.6, AMPLIFIER(1, ""))
#define LARGE SUBMODEL(1, AMP)
    static const char sizes[] = FILTER(",'architecture':'SlimmableContainer','metadata':{'loudness':-25},"
                                       "'config':{'submodels':[" SMALL "," MEDIUM "," LARGE "]}");
    tw_controls controls = TW_CONTROLS_INIT;
    controls.output_mode = TW_OUTPUT_NORMALIZED;
    assert_near(gain_db(sizes, NULL, 0, &controls), 2, 1e-5);
    assert_near(gain_db(sizes, NULL, 0.5, &controls), 7, 1e-5);
    assert_near(gain_db(sizes, NULL, 1, &controls), -7, 1e-5);
    controls.output_mode = TW_OUTPUT_CALIBRATED;
    assert_near(gain_db(sizes, NULL, 0, &controls), 0, 1e-5);
}

static void controls_out_of_range_or_from_an_older_header_are_mended(void **state)
{
    (void)state;
    tw_controls controls = TW_CONTROLS_INIT;
    controls.input_db = 1e300;
    controls.output_db = -50;
    controls.bass = (double)NAN;
    assert_near(gain_db(AMP, NULL, 1, &controls), 10, 1e-5);
    controls.size = offsetof(tw_controls, output_db);
    assert_near(gain_db(AMP, NULL, 1, &controls), 60, 1e-5);
    controls = (tw_controls)TW_CONTROLS_INIT;
    controls.output_mode = TW_OUTPUT_NORMALIZED;
    assert_near(gain_db(AMPLIFIER(1, LEVELS("'loudness':-1e30")), NULL, 1, &controls), 120, 1e-4);
}

static float *play_without_gear(double rate, const tw_controls *controls, const float *in, size_t frames)
{
    tw_rig *rig = make_rig(rate, 1, false);
    tw_rig_set_controls(rig, controls);
    float *out = play_rig(rig, in, frames);
    tw_rig_free(rig);
    return out;
}

/// The Audio EQ Cookbook's biquads: a low shelf if `side` is 1, a peak if it is 0, and a high shelf if it is -1.
static double complex cookbook(int side, double centre, double q, double decibels, double hertz, double rate)
{
    const double a = pow(10, decibels / 40);
    const double c = cos(2 * M_PI * centre / rate);
    const double alpha = sin(2 * M_PI * centre / rate) / (2 * q);
    const double complex z = cexp(-2 * M_PI * hertz / rate * (double complex)I);
    if (side == 0) {
        return (1 + alpha * a - 2 * c * z + (1 - alpha * a) * z * z) /
               (1 + alpha / a - 2 * c * z + (1 - alpha / a) * z * z);
    }
    const double r = 2 * sqrt(a) * alpha;
    const double k = side * c;
    return a * (a + 1 - (a - 1) * k + r + side * 2 * (a - 1 - (a + 1) * k) * z + (a + 1 - (a - 1) * k - r) * z * z) /
           (a + 1 + (a - 1) * k + r - side * 2 * (a - 1 + (a + 1) * k) * z + (a + 1 + (a - 1) * k - r) * z * z);
}

static void the_tone_stack_is_three_cookbook_biquads(void **state)
{
    (void)state;
    static const double knobs[][3] = {{0, 10, 0}, {10, 0, 10}, {5, 5, 7.5}, {6.2, 4.9, 5}};
    static const double frequencies[] = {0, 40, 150, 425, 900, 1800, 3900};
    for (size_t i = 0; i < COUNT_OF(RATES) * COUNT_OF(knobs); i++) {
        const double rate = RATES[i % COUNT_OF(RATES)];
        const double *knob = knobs[i / COUNT_OF(RATES)];
        tw_controls controls = TW_CONTROLS_INIT;
        controls.bass = knob[0];
        controls.middle = knob[1];
        controls.treble = knob[2];
        const size_t frames = (size_t)rate / 10;
        float *impulse = zeroed_samples(frames);
        impulse[0] = 1;
        float *out = play_without_gear(rate, &controls, impulse, frames);
        for (const double *hertz = frequencies; hertz < frequencies + COUNT_OF(frequencies); hertz++) {
            const double complex expected = cookbook(1, 150, 0.707, 4 * (knob[0] - 5), *hertz, rate) *
                                            cookbook(0, 425, knob[1] < 5 ? 1.5 : 0.7, 3 * (knob[1] - 5), *hertz, rate) *
                                            cookbook(-1, 1800, 0.707, 2 * (knob[2] - 5), *hertz, rate);
            assert_near(cabs(spectrum_at(out, frames, *hertz, rate) / expected - 1), 0, 1e-5);
        }
        free(impulse);
        free(out);
    }
}

static void the_dc_blocker_follows_its_recurrence(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        const size_t frames = (size_t)RATES[i] / 4;
        float *in = make_noise(i, frames, 0.1);
        for (size_t t = 0; t < frames; t++) {
            in[t] += 0.5F;
        }
        tw_controls controls = TW_CONTROLS_INIT;
        controls.dc_blocker = true;
        float *out = play_without_gear(RATES[i], &controls, in, frames);
        double y = 0;
        for (size_t t = 0; t < frames; t++) {
            y = (y + (double)in[t] - (t > 0 ? (double)in[t - 1] : 0)) / (1 + 2 * M_PI * 5 / RATES[i]);
            assert_near((double)out[t], y, 1e-7);
        }
        free(in);
        free(out);
    }
}

/// Two notes that each fall by 120 dB.
static float *make_notes(double rate, size_t frames)
{
    float *notes = make_sine(220, rate, frames, 0.5);
    for (size_t t = 0; t < frames; t++) {
        notes[t] *= (float)pow(1e-6, 2 * (double)(t % (frames / 2)) / (double)frames);
    }
    return notes;
}

/// Returns the gate's gain for each frame of `heard` times `scale`.
static float *reference_gate(const float *heard, double scale, size_t frames, double threshold, double rate)
{
    float *gains = zeroed_samples(frames);
    const double alpha = pow(0.5, 1 / (0.01 * rate));
    const double deepest = 0.1 * pow(threshold + 120, 2);
    double envelope = 1e-12;
    double g = -deepest;
    for (size_t t = 0; t < frames; t++) {
        envelope = fmin(fmax(alpha * envelope + (1 - alpha) * pow(scale * (double)heard[t], 2), 1e-12), 1000);
        const double target = -0.1 * pow(fmin(10 * log10(envelope) - threshold, 0), 2);
        g = fmax(g + fmax(fmin((target - g) / 2, deepest / (0.005 * rate)), -deepest / (0.05 * rate)), -deepest);
        gains[t] = (float)pow(10, g / 10);
    }
    return gains;
}

/// The model is far louder than the guitar, and is resampled: the gate must hear the guitar, at the right moment.
static void the_gate_hears_the_calibrated_input_and_turns_down_the_output(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        const size_t frames = (size_t)RATES[i] / 2;
        float *notes = make_notes(RATES[i], frames);
        tw_rig *rig = make_rig(RATES[i], 1, false);
        give_quoted_amp(rig, AMPLIFIER(1000, LEVELS("'input_level_dbu':38")));
        tw_controls controls = TW_CONTROLS_INIT;
        controls.input_db = 6;
        controls.calibrate_input = true;
        controls.gate_threshold_db = -45 - 5 * (double)i;
        tw_rig_set_controls(rig, &controls);
        float *open = play_rig(rig, notes, frames);
        tw_rig_reset(rig);
        controls.gate = true;
        tw_rig_set_controls(rig, &controls);
        float *gated = play_rig(rig, notes, frames);

        float *gains = reference_gate(notes, 0.1, frames, controls.gate_threshold_db, RATES[i]);
        assert_true(gains[frames / 16] > 0.999F && gains[frames / 2 - 1] < 1e-3F);
        for (size_t t = tw_rig_latency(rig); t < frames; t++) {
            const double expected = (double)open[t] * (double)gains[t - tw_rig_latency(rig)];
            assert_near((double)gated[t], expected, 1e-4 * fabs(expected) + 1e-30);
        }
        tw_rig_free(rig);
        free(notes);
        free(open);
        free(gated);
        free(gains);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gains_and_calibration_add_up_in_decibels),
        cmocka_unit_test(the_input_gain_comes_before_the_model_and_the_output_gain_after),
        cmocka_unit_test(levels_come_from_the_submodel_and_then_its_container),
        cmocka_unit_test(controls_out_of_range_or_from_an_older_header_are_mended),
        cmocka_unit_test(the_tone_stack_is_three_cookbook_biquads),
        cmocka_unit_test(the_dc_blocker_follows_its_recurrence),
        cmocka_unit_test(the_gate_hears_the_calibrated_input_and_turns_down_the_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
