// The measurements, against answers from trigonometry and Fourier series.
#include "cli/measure/cpu_cost.h"
#include "cli/report/measure.h"
#include "report/models.h"
#include "support/play.h"
#include "support/rng.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static warning_log warnings;
static tw_error error;
static measurements result;

static tw_status try_within(const char *quoted, double quality, double most_work)
{
    tw_model *model = model_from(quoted);
    warnings = (warning_log){0};
    const tw_load_options logging = logging_options(&warnings);
    const tw_status status =
        measure_model(model, quality, most_work, &(tw_warnings){logging.on_warning, logging.context}, &result, &error);
    tw_model_free(model);
    return status;
}

static tw_status try_to_measure(const char *quoted, double quality)
{
    return try_within(quoted, quality, MEASURE_USUAL_WORK);
}

static void measure(const char *quoted)
{
    assert_int_equal(try_to_measure(quoted, 1), TW_OK);
    assert_int_equal(warnings.count, 0);
}

static double decibels(double ratio)
{
    return 20 * log10(fabs(ratio));
}

static double low_pass_gain(double hz, double rate)
{
    return 2 * cos(M_PI * hz / rate);
}

static void a_filter_has_its_textbook_response_at_every_level_and_rate(void **state)
{
    (void)state;
    static const struct {
        const char *model;
        double rate, highest;
    } cases[] = {{LOW_PASS(""), 48000, 20000},
                 {LOW_PASS(",'sample_rate':96000"), 96000, 20000},
                 {LOW_PASS(",'sample_rate':8000"), 8000, 3600}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        measure(cases[i].model);
        assert_near(result.rate, cases[i].rate, 0);
        for (const curve *response = result.response; response < result.response + MEASURE_TOUCHES; response++) {
            assert_in_range(response->count, 70, 81);
            assert_near(response->x[0], 20, 1);
            assert_near(response->x[response->count - 1] / cases[i].highest, 1, 0.05);
            for (size_t at = 0; at < response->count; at++) {
                assert_near(response->y[at], decibels(low_pass_gain(response->x[at], cases[i].rate)), 0.001);
            }
        }
    }
}

static void a_filter_neither_compresses_nor_distorts(void **state)
{
    (void)state;
    measure(LOW_PASS(",'weights':[1,1,0.25],'config':{'receptive_field':2,'bias':true}"));
    assert_near(result.note_hz, MEASURE_NOTE_HZ, 5);
    const double gain = decibels(low_pass_gain(result.note_hz, 48000));
    assert_near(result.clean_gain, gain, 0.001);
    assert_int_equal(result.output.count, 31);
    for (size_t i = 0; i < result.output.count; i++) {
        assert_near(result.output.x[i], -60 + 2 * (double)i, 1e-9);
        assert_near(result.output.y[i], result.output.x[i] + gain, 0.001);
        assert_near(result.distortion.y[i], 0, 0.005);
    }
    assert_true(isnan(result.breakup));
    for (size_t i = 0; i < result.clean.count; i++) {
        // It lags by half a sample.
        assert_near(result.clean.y[i], sin(2 * M_PI * (result.clean.x[i] - 0.5 * result.note_hz / 48000)), 0.001);
    }
}

static void random_filters_match_their_transforms(void **state)
{
    (void)state;
    enum { TAPS = 24 };
    for (uint64_t seed = 1; seed <= 3; seed++) {
        float taps[TAPS];
        rng_fill(&(rng){seed}, taps, TAPS, 1);
        char text[1024] = "{'version':'0.5.4','architecture':'Linear','config':{'receptive_field':24,'bias':false},"
                          "'weights':[";
        for (size_t i = 0; i < TAPS; i++) {
            snprintf(text + strlen(text), sizeof text - strlen(text), "%.9g%s", (double)taps[i],
                     i + 1 < TAPS ? "," : "]}");
        }
        measure(text);
        const curve *response = &result.response[seed - 1];
        for (size_t at = 0; at < response->count; at++) {
            double real = 0;
            double imaginary = 0;
            for (size_t i = 0; i < TAPS; i++) {
                real += (double)taps[i] * cos(2 * M_PI * response->x[at] * (double)i / 48000);
                imaginary += (double)taps[i] * sin(2 * M_PI * response->x[at] * (double)i / 48000);
            }
            assert_near(pow(10, response->y[at] / 20), hypot(real, imaginary), 1e-4);
        }
    }
}

/// The amplitude of a harmonic of a sine that is clipped at 1.
static double clipped_harmonic(double amplitude, int number)
{
    const double angle = asin(fmin(1 / amplitude, 1));
    const double n = number;
    if (number == 1) {
        return 2 * amplitude / M_PI * (angle + sin(angle) * cos(angle));
    }
    const double slopes = amplitude * (sin((n - 1) * angle) / (n - 1) - sin((n + 1) * angle) / (n + 1)) / 2;
    return number % 2 == 0 || amplitude <= 1 ? 0 : 4 / M_PI * (slopes + cos(n * angle) / n);
}

static double clipped_overtones(double amplitude)
{
    double power = 0;
    for (int number = 2; number <= 90; number++) {
        power += pow(clipped_harmonic(amplitude, number), 2);
    }
    return sqrt(power);
}

static double clipped_distortion(double amplitude)
{
    return 100 * clipped_overtones(amplitude) / clipped_harmonic(amplitude, 1);
}

static double clipper_drive(double level)
{
    return 10 * pow(10, level / 20);
}

static void a_clipper_follows_its_fourier_series(void **state)
{
    (void)state;
    measure(CLIPPER(""));
    for (size_t i = 0; i < result.output.count; i++) {
        const double drive = clipper_drive(result.output.x[i]);
        assert_near(result.output.y[i], decibels(hypot(clipped_harmonic(drive, 1), clipped_overtones(drive))), 0.005);
        assert_near(result.distortion.y[i], clipped_distortion(drive), 0.01);
    }
    assert_near(result.clean_gain, 20, 0.001);
    assert_near(clipped_distortion(clipper_drive(result.breakup)), MEASURE_BREAKUP_PERCENT, 0.3);
    assert_false(result.breaks_up_at_once);

    const double drive = clipper_drive(measure_touch_levels[MEASURE_HARD]);
    assert_near(result.driven_distortion, clipped_distortion(drive), 0.01);
    for (int number = 1; number <= MEASURE_HARMONICS; number++) {
        const double level = result.harmonics.y[number - 1];
        if (number % 2 == 1) {
            assert_near(level, decibels(clipped_harmonic(drive, number) / clipped_harmonic(drive, 1)), 0.05);
        } else {
            assert_false(level > -100);
        }
    }
    for (size_t i = 0; i < result.driven.count; i++) {
        assert_near(result.clean.y[i], sin(2 * M_PI * result.clean.x[i]), 0.001);
        assert_near(result.driven.y[i], fmin(fmax(drive * sin(2 * M_PI * result.driven.x[i]), -1), 1), 0.001);
    }
    // Aliases must not reach the fundamental, even at the top of the range.
    for (size_t i = 0; i < result.response[MEASURE_HARD].count; i++) {
        assert_near(result.response[MEASURE_SOFT].y[i], 20, 0.001);
        assert_near(result.response[MEASURE_HARD].y[i], decibels(10 * clipped_harmonic(drive, 1) / drive), 0.001);
    }
}

static void a_rectifier_has_even_harmonics_at_any_level(void **state)
{
    (void)state;
    measure(SHAPER("ReLU", 1, 1, ""));
    assert_true(result.breaks_up_at_once);
    assert_near(result.clean_gain, decibels(0.5), 0.001);
    assert_near(result.harmonics.y[1], decibels(4 / (3 * M_PI)), 0.01);
    assert_near(result.harmonics.y[3], decibels(4 / (15 * M_PI)), 0.01);
    assert_false(result.harmonics.y[2] > -100);
}

static void breakup_is_the_last_rise_through_the_threshold(void **state)
{
    (void)state;
    measure(BUZZING(10, 0.002));
    assert_true(result.distortion.y[0] > MEASURE_BREAKUP_PERCENT && result.distortion.y[10] < MEASURE_BREAKUP_PERCENT);
    assert_false(result.breaks_up_at_once);
    assert_near(clipped_distortion(clipper_drive(result.breakup)), MEASURE_BREAKUP_PERCENT, 0.3);

    measure(BUZZING(1, 0.0002)); // This one never clips.
    assert_true(result.distortion.y[0] > MEASURE_BREAKUP_PERCENT);
    assert_false(result.breaks_up_at_once);
    assert_true(isnan(result.breakup));
}

static void drive_is_the_compression_whatever_the_volume(void **state)
{
    (void)state;
    static const struct {
        const char *model;
        double gain;
    } cases[] = {{SHAPER("Hardtanh", 1, 30, ""), 1},
                 {CLIPPER(""), 10},
                 {SHAPER("Hardtanh", 10, 0.01, ""), 10},
                 {SHAPER("Hardtanh", 100, 1, ""), 100}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        measure(cases[i].model);
        const double unclipped = cases[i].gain * pow(10, measure_touch_levels[MEASURE_HARD] / 20);
        const double clipped = hypot(clipped_harmonic(unclipped, 1), clipped_overtones(unclipped));
        assert_near(result.drive, decibels(unclipped / clipped), 0.02);
        assert_near(result.compression.x[25], measure_touch_levels[MEASURE_HARD], 1e-9);
        assert_near(result.compression.y[25], 0, 1e-9);
    }
}

/// Of a sawtooth's 45 harmonics, after the filter x[n] + second_tap * x[n - 1].
static double filtered_centroid(double second_tap)
{
    double total = 0;
    double moment = 0;
    for (int number = 1; number <= 45; number++) {
        const double angle = 2 * M_PI * 110 * number / 48000;
        const double amplitude = hypot(1 + second_tap * cos(angle), second_tap * sin(angle)) / number;
        total += amplitude;
        moment += amplitude * 110 * number;
    }
    return moment / total;
}

static void brightness_and_matched_curves_follow_the_tone_and_not_the_volume(void **state)
{
    (void)state;
    measure(FILTER(",'weights':[7,0]"));
    assert_near(result.brightness / filtered_centroid(0), 1, 0.03);
    for (size_t i = 0; i < result.response[MEASURE_SOFT].count; i++) {
        assert_near(result.matched[MEASURE_SOFT].y[i], 0, 0.001);
    }
    measure(FILTER(",'weights':[1,-1]"));
    assert_near(result.brightness / filtered_centroid(-1), 1, 0.03);
    const measurements loud = result;
    measure(FILTER(",'weights':[0.01,-0.01]"));
    assert_near(result.brightness, loud.brightness, 1);
    for (size_t touch = 0; touch < MEASURE_TOUCHES; touch++) {
        const curve *matched = &result.matched[touch];
        assert_true(matched->y[0] < -30 && matched->y[matched->count - 1] > 10);
        for (size_t i = 0; i < matched->count; i++) {
            assert_near(matched->y[i], loud.matched[touch].y[i], 0.01);
        }
    }
}

static void cost_follows_the_rate(void **state)
{
    (void)state;
    const tw_size_info standard = {.work = 13320};
    assert_near(cpu_cost_against_standard(&standard, 0), 1, 1e-9);
    assert_near(cpu_cost_against_standard(&standard, 96000), 2, 1e-9);
}

static void an_echo_is_measured_once_it_has_arrived(void **state)
{
    (void)state;
    measure(ECHO(700, ""));
    const curve *response = &result.response[MEASURE_MEDIUM];
    for (size_t i = 0; i < response->count; i++) {
        assert_near(pow(10, response->y[i] / 20), fabs(low_pass_gain(700 * response->x[i], 48000)), 1e-4);
    }
}

static void the_quality_picks_the_size_and_the_first_channel_is_heard(void **state)
{
    (void)state;
    static const char sizes[] = CONTAINER(SUBMODEL(0.5, LOW_PASS("")) "," SUBMODEL(1, CLIPPER("")));
    assert_int_equal(try_to_measure(sizes, 0), TW_OK);
    assert_near(result.clean_gain, decibels(2), 0.01);
    measure(sizes);
    assert_near(result.clean_gain, 20, 0.01);
    // Two inputs are summed, and leave at 3 and at 100 times that.
    measure(FILTER(",'architecture':'WaveNet','weights':[1,1,1,0,0,0,0,0,3,100,1],'config':{'head_scale':1,"
                   "'in_channels':2,'layers':[" ARRAY(",'activation':'Hardtanh','input_size':2,'condition_size':2,"
                                                      "'head_size':2") "]}"));
    assert_near(result.clean_gain, decibels(6), 0.001);
}

static void silence_overflow_and_useless_rates_are_named(void **state)
{
    (void)state;
    assert_int_equal(try_to_measure(FILTER(",'weights':[0,0,0.5],'config':{'receptive_field':2,'bias':true}"), 1),
                     TW_OK);
    assert_contains(warnings.last.message, "silent");
    assert_true(isnan(result.clean_gain) && isnan(result.output.y[30]) && isnan(result.driven.y[7]));
    assert_true(isnan(result.drive) && isnan(result.brightness) && isnan(result.matched[MEASURE_SOFT].y[40]));

    // This overflows only above -20 dBFS, so the softer tones still count.
    assert_int_equal(try_to_measure(SHAPER("LeakyReLU", 1e20, 3e19, ""), 1), TW_OK);
    assert_contains(warnings.last.message, "overflows");
    assert_near(result.clean_gain, decibels(3e39 * 0.505), 0.01);
    assert_true(isnan(result.driven_distortion));

    assert_int_equal(try_to_measure(LOW_PASS(",'sample_rate':100"), 1), TW_ERR_UNSUPPORTED);
    assert_contains(error.message, "100 Hz is too low");
}

static void a_long_memory_is_named(void **state)
{
    (void)state;
    assert_int_equal(try_to_measure(ECHO(10000, ",'sample_rate':4000"), 1), TW_OK);
    assert_contains(warnings.last.message, "remembers 2.5 s");
}

static void a_costly_model_gets_fewer_points_over_the_same_range(void **state)
{
    (void)state;
    // A cheap model on a small allowance stands in for a costly one.
    size_t fewest = SIZE_MAX;
    for (unsigned work = 1U << 21; try_within(CLIPPER(""), 1, work) == TW_OK; work /= 2) {
        const curve *response = &result.response[MEASURE_SOFT];
        assert_contains(warnings.last.message, "fewer points");
        assert_in_range(response->count, 9, 41);
        assert_near(response->x[0], 20, 1);
        assert_near(response->x[response->count - 1], 20000, 1000);
        assert_true(result.distortion.count <= fewest);
        fewest = result.distortion.count;
        assert_near(result.distortion.x[0], -60, 0);
        assert_near(result.distortion.x[fewest - 1], 0, 0);
        assert_near(result.distortion.y[fewest - 1], clipped_distortion(clipper_drive(0)), 0.01);
    }
    assert_int_equal(fewest, 4);
    assert_int_equal(error.status, TW_ERR_LIMIT);
    assert_contains(error.message, "would take too long");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filter_has_its_textbook_response_at_every_level_and_rate),
        cmocka_unit_test(a_filter_neither_compresses_nor_distorts),
        cmocka_unit_test(random_filters_match_their_transforms),
        cmocka_unit_test(a_clipper_follows_its_fourier_series),
        cmocka_unit_test(a_rectifier_has_even_harmonics_at_any_level),
        cmocka_unit_test(breakup_is_the_last_rise_through_the_threshold),
        cmocka_unit_test(drive_is_the_compression_whatever_the_volume),
        cmocka_unit_test(brightness_and_matched_curves_follow_the_tone_and_not_the_volume),
        cmocka_unit_test(cost_follows_the_rate),
        cmocka_unit_test(an_echo_is_measured_once_it_has_arrived),
        cmocka_unit_test(the_quality_picks_the_size_and_the_first_channel_is_heard),
        cmocka_unit_test(silence_overflow_and_useless_rates_are_named),
        cmocka_unit_test(a_long_memory_is_named),
        cmocka_unit_test(a_costly_model_gets_fewer_points_over_the_same_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
