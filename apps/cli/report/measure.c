#include "cli/report/measure.h"

#include "base/numbers.h"

#include <math.h>

enum { HIGHEST_HZ = 20000, RESPONSE_STEPS = 80, LEVEL_STEPS = 30, LARGEST_STRIDE = 10 };

static double distortion_percent(const test_bench *bench, tone played)
{
    const double highest = fmin(HIGHEST_HZ, 0.499 * bench->rate) / tone_hz(played, bench->rate);
    double power = 0;
    for (size_t number = 2; (double)number <= highest; number++) {
        power += pow(test_bench_harmonic(bench, played, number), 2);
    }
    const double fundamental = test_bench_harmonic(bench, played, 1);
    return fundamental > 0 ? 100 * sqrt(power) / fundamental : (double)NAN;
}

static void add_point(curve *points, double x, double y)
{
    points->x[points->count] = x;
    points->y[points->count++] = y;
}

static void sweep_frequency(test_bench *bench, double level, size_t stride, curve *response)
{
    const double range = fmin(HIGHEST_HZ, 0.45 * bench->rate) / TEST_LOWEST_HZ;
    for (size_t step = 0; step <= RESPONSE_STEPS; step += stride) {
        const tone played = tone_near(TEST_LOWEST_HZ * pow(range, (double)step / RESPONSE_STEPS), bench->rate);
        const double hz = tone_hz(played, bench->rate);
        if (response->count == 0 || hz > response->x[response->count - 1]) {
            test_bench_listen(bench, played, level);
            add_point(response, hz, amplitude_db(test_bench_harmonic(bench, played, 1)) - level);
        }
    }
}

static curve lowered(const curve *points, double by)
{
    curve moved = *points;
    for (size_t i = 0; i < moved.count; i++) {
        moved.y[i] -= by;
    }
    return moved;
}

/// The points are evenly spaced in pitch, so this is about the gain that pink noise would have.
static double mean_gain(const curve *response)
{
    double power = 0;
    double count = 0;
    for (size_t i = 0; i < response->count; i++) {
        if (response->x[i] >= GUITAR_LOWEST_HZ && response->x[i] <= GUITAR_HIGHEST_HZ && isfinite(response->y[i])) {
            power += pow(10, response->y[i] / 10);
            count++;
        }
    }
    return count > 0 ? amplitude_db(sqrt(power / count)) : (double)NAN;
}

/// The last crossing counts, because a clean capture can be inexact on the faintest notes and clear up above them.
static void find_breakup(measurements *result)
{
    const curve *sweep = &result->distortion;
    bool ever_clean = false;
    result->breakup = (double)NAN;
    for (size_t i = 0; i < sweep->count; i++) {
        const double before = i > 0 ? sweep->y[i - 1] : (double)NAN;
        const bool broken = sweep->y[i] >= MEASURE_BREAKUP_PERCENT;
        if (broken && before < MEASURE_BREAKUP_PERCENT) {
            const double overshoot = (sweep->y[i] - MEASURE_BREAKUP_PERCENT) / (sweep->y[i] - before);
            result->breakup = sweep->x[i] - overshoot * (sweep->x[i] - sweep->x[i - 1]);
        } else if (broken && i > 0 && isnan(before)) {
            result->breakup = sweep->x[i]; // It was silent up to here.
        }
        ever_clean = ever_clean || sweep->y[i] < MEASURE_BREAKUP_PERCENT;
    }
    result->breaks_up_at_once = !ever_clean && sweep->y[0] >= MEASURE_BREAKUP_PERCENT;
    if (result->breaks_up_at_once) {
        result->breakup = sweep->x[0];
    }
}

static void sweep_level(test_bench *bench, tone note, size_t stride, measurements *result)
{
    for (size_t step = 0; step <= LEVEL_STEPS; step += stride) {
        const double level = MEASURE_LOWEST_LEVEL * (1 - (double)step / LEVEL_STEPS);
        test_bench_listen(bench, note, level);
        add_point(&result->output, level, test_bench_level(bench, note));
        add_point(&result->distortion, level, distortion_percent(bench, note));
    }
    find_breakup(result);
}

static void trace_wave(const test_bench *bench, tone note, curve *wave)
{
    const double period = (double)note.window / (double)note.cycles;
    for (size_t i = 0; i < MEASURE_MOST_POINTS; i++) {
        const double frame = round(2 * period * (double)i / (MEASURE_MOST_POINTS - 1));
        const double sample = (double)bench->heard[(size_t)frame % note.window];
        add_point(wave, frame / period, isnan(bench->peak) ? (double)NAN : sample);
    }
}

static void study_note(test_bench *bench, tone note, measurements *result)
{
    test_bench_listen(bench, note, measure_touch_levels[MEASURE_SOFT]);
    trace_wave(bench, note, &result->clean);
    result->clean_gain = amplitude_db(test_bench_harmonic(bench, note, 1)) - measure_touch_levels[MEASURE_SOFT];

    test_bench_listen(bench, note, measure_touch_levels[MEASURE_HARD]);
    trace_wave(bench, note, &result->driven);
    result->driven_distortion = distortion_percent(bench, note);
    result->compression = lowered(&result->output, test_bench_level(bench, note));
    for (size_t number = 1; number <= MEASURE_HARMONICS; number++) {
        add_point(&result->harmonics, (double)number,
                  amplitude_db(test_bench_harmonic(bench, note, number)) -
                      amplitude_db(test_bench_harmonic(bench, note, 1)));
    }
}

/// Chooses how many steps of a sweep to pass over from the model's cost, so that results never depend on a clock.
static tw_status choose_stride(const test_bench *bench, double most_work, size_t *stride, tw_error *error)
{
    enum { TONES = MEASURE_TOUCHES * RESPONSE_STEPS + LEVEL_STEPS };
    const double frames = TONES * ((double)bench->settling + 2 * TEST_SHORTEST_WINDOW);
    TW_TRY(test_bench_check_work(bench, frames / LARGEST_STRIDE, most_work, error));
    const double share = (double)bench->size.work * frames / most_work;
    *stride = 1;
    while ((double)*stride < share || RESPONSE_STEPS % *stride != 0 || LEVEL_STEPS % *stride != 0) {
        ++*stride; // A stride that divides both sweeps keeps their end points.
    }
    return TW_OK;
}

static void warn_of_shortcuts(const test_bench *bench, size_t stride, const tw_warnings *warnings)
{
    if (stride > 1) {
        tw_warn(warnings, TW_NO_OFFSET, "the model is slow to play, so its curves have fewer points than usual");
    }
    if (floor(bench->memory) > (double)bench->settling) {
        tw_warn(warnings, TW_NO_OFFSET, "the model remembers %.1f s of sound, but each tone had only %.0f s to settle",
                bench->memory / bench->rate, (double)bench->settling / bench->rate);
    }
}

static tw_status run_tests(test_bench *bench, size_t stride, measurements *result, tw_error *error)
{
    TW_TRY(test_bench_open(bench, error));
    const tone note = tone_near(MEASURE_NOTE_HZ, bench->rate);
    *result = (measurements){.rate = bench->rate, .note_hz = tone_hz(note, bench->rate)};
    for (size_t touch = 0; touch < MEASURE_TOUCHES; touch++) {
        sweep_frequency(bench, measure_touch_levels[touch], stride, &result->response[touch]);
        result->matched[touch] = lowered(&result->response[touch], mean_gain(&result->response[touch]));
    }
    result->drive = measure_drive(bench);
    result->brightness = measure_brightness(bench);
    sweep_level(bench, note, stride, result);
    study_note(bench, note, result);
    return bench->out_of_memory ? TW_FAIL_MEMORY(error) : TW_OK;
}

tw_status measure_model(const tw_model *model, double quality, double most_work, const tw_warnings *warnings,
                        measurements *result, tw_error *error)
{
    test_bench bench;
    size_t stride = 1;
    TW_TRY(test_bench_describe(&bench, model, quality, error));
    TW_TRY(choose_stride(&bench, most_work, &stride, error));
    const tw_status status = run_tests(&bench, stride, result, error);
    test_bench_close(&bench);
    TW_TRY(status);
    warn_of_shortcuts(&bench, stride, warnings);
    if (bench.overflowed) {
        tw_warn(warnings, TW_NO_OFFSET, "the model's output overflows for some tones, which its curves leave out");
    } else if (!bench.any_sound) {
        tw_warn(warnings, TW_NO_OFFSET, "the model is silent: no tone changes its output");
    }
    return TW_OK;
}
