// The cabinet against direct convolution, and its tone across rates.
#include "common/demo/demo.h"
#include "support/play.h"
#include "support/rigs.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t tail_of(const tw_rig *rig)
{
    tw_rig_extent extent = TW_RIG_EXTENT_INIT;
    assert_int_equal(tw_rig_get_extent(rig, &extent, NULL), TW_OK);
    return extent.tail;
}

static void it_is_direct_convolution_at_minus_18_db_with_no_delay(void **state)
{
    (void)state;
    static const struct {
        size_t taps;
        double rate;
    } cases[] = {{1, 48000}, {700, 44100}, {2048, 48000}, {30000, 96000}, {160000, 8000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t count = cases[i].taps;
        const size_t frames = count + 3000;
        float *taps = make_noise(i, count, 1 / sqrt((double)count));
        float *in = make_noise(i + 10, frames, 1);
        tw_rig *rig = make_rig(cases[i].rate, 1, false);
        give_cabinet(rig, taps, count, cases[i].rate);
        float *out = play_rig(rig, in, frames);
        assert_int_equal(tail_of(rig), count - 1);
        for (size_t t = 0; t < frames; t += 1 + count / 40) {
            double sum = 0;
            for (size_t k = 0; k < count && k <= t; k++) {
                sum += (double)taps[k] * (double)in[t - k];
            }
            assert_near((double)out[t], sum * pow(10, -18.0 / 20) * 48000 / cases[i].rate, 2e-6);
        }
        tw_rig_free(rig);
        free(taps);
        free(in);
        free(out);
    }
}

/// A lone impulse is the hardest case: resampling puts nearly half of it before the start.
static void its_tone_and_level_are_the_same_at_every_rate(void **state)
{
    (void)state;
    static const double rates[] = {8000, 44100, 48000, 96000, 192000};
    size_t frames = 0;
    float *speaker = demo_cabinet_create(&frames);
    for (const double *rate = rates; rate < rates + COUNT_OF(rates); rate++) {
        for (const double *own_rate = rates; own_rate < rates + COUNT_OF(rates); own_rate++) {
            assert_near(cabinet_error((const float[]){1}, 1, *own_rate, *rate), 0, *own_rate == 8000 ? 0.04 : 0.02);
        }
        assert_near(cabinet_error(speaker, frames, DEMO_RATE, *rate), 0, *rate == 8000 ? 0.03 : 0.002);
    }
    free(speaker);
}

static void silence_at_its_end_changes_nothing(void **state)
{
    (void)state;
    enum { TAPS = 1500, PADDED = 50000, FRAMES = 4000 };
    float *taps = make_noise(1, PADDED, 0.1);
    memset(taps + TAPS, 0, (PADDED - TAPS) * sizeof(float));
    float *in = make_noise(2, FRAMES, 1);
    tw_rig *rig = make_rig(48000, 1, false);
    give_cabinet(rig, taps, TAPS, 44100);
    float *expected = play_rig(rig, in, FRAMES);
    const size_t tail = tail_of(rig);
    give_cabinet(rig, taps, PADDED, 44100);
    tw_rig_reset(rig);
    play_rig_into(rig, in, in, FRAMES);
    assert_memory_equal(in, expected, FRAMES * sizeof(float));
    assert_int_equal(tail_of(rig), tail);
    tw_rig_free(rig);
    free(taps);
    free(in);
    free(expected);
}

static void its_gain_applies_only_while_it_is_on(void **state)
{
    (void)state;
    tw_rig *rig = make_rig(48000, 1, false);
    give_cabinet(rig, (const float[]){2}, 1, 48000);
    tw_controls controls = TW_CONTROLS_INIT;
    controls.cabinet_db = 20;
    for (size_t i = 0; i < 2; i++) {
        controls.cabinet = i == 0;
        tw_rig_reset(rig);
        tw_rig_set_controls(rig, &controls);
        float sample = 1;
        play_rig_into(rig, &sample, &sample, 1);
        assert_near((double)sample, controls.cabinet ? 20 : 1, 1e-5);
    }
    tw_rig_free(rig);
}

static void a_bad_response_is_refused_with_its_cause(void **state)
{
    (void)state;
    static const float samples[] = {0, 0, 1, INFINITY};
    static const struct {
        size_t frames;
        double rate;
        tw_status status;
        const char *message;
    } cases[] = {{0, 48000, TW_ERR_INVALID, "empty or silent"}, {2, 48000, TW_ERR_INVALID, "empty or silent"},
                 {4, 48000, TW_ERR_INVALID, "sample 3 "},       {3, 100, TW_ERR_UNSUPPORTED, "at 100 Hz"},
                 {160001, 8000, TW_ERR_LIMIT, "20 seconds"},    {SIZE_MAX, 48000, TW_ERR_LIMIT, "20 seconds"}};
    tw_rig *rig = make_rig(48000, 1, false);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const tw_cabinet_options options = {sizeof options, samples, cases[i].frames, cases[i].rate, NULL};
        tw_error error;
        assert_int_equal(tw_rig_set_cabinet(rig, &options, &error), cases[i].status);
        assert_contains(error.message, cases[i].message);
    }
    tw_rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_direct_convolution_at_minus_18_db_with_no_delay),
        cmocka_unit_test(its_tone_and_level_are_the_same_at_every_rate),
        cmocka_unit_test(silence_at_its_end_changes_nothing),
        cmocka_unit_test(its_gain_applies_only_while_it_is_on),
        cmocka_unit_test(a_bad_response_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
