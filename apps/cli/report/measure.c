#include "cli/report/measure.h"

#include "base/arena.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <kiss_fftr.h>
#include <math.h>
#include <tonewright/engine.h>
#include <tonewright/info.h>

enum { LOWEST_RATE = 4000, LOWEST_HZ = 20, HIGHEST_HZ = 20000, LOWEST_LEVEL = -60 };
/// Where a guitar and its speaker have nearly all of their energy.
enum { GUITAR_LOWEST_HZ = 100, GUITAR_HIGHEST_HZ = 5000 };
enum { BLOCK = 256, SHORTEST_WINDOW = 1024, RESPONSE_STEPS = 80, LEVEL_STEPS = 30, LARGEST_STRIDE = 10 };

static const double LONGEST_SETTLING_SECONDS = 1;
static const double RECURRENT_SETTLING_SECONDS = 0.2;
static const double SILENT_PEAK = 1e-12;

const double measure_touch_levels[MEASURE_TOUCHES] = {-50, -30, -10};

/// A sine with whole cycles in its window, so that every harmonic has a bin to itself and none leaks.
typedef struct tone {
    size_t cycles, window;
    size_t partials; ///< More than 1 makes it a sawtooth, with that many harmonics.
} tone;

typedef struct test_bench {
    tw_engine *engine;
    size_t inputs, outputs;
    double rate;
    size_t settling; ///< Frames to play before listening.
    size_t stride;   ///< Only one in this many steps of a sweep is played.
    float *block;    ///< BLOCK frames, for the input and then the output.
    float *sine;     ///< One window of the input.
    float *heard;    ///< One window of the output, without its DC and scaled to peak at 1.
    double peak;     ///< The peak that `heard` was divided by. NaN if there was no usable output.
    kiss_fft_cpx *spectrum;
    bool any_sound, overflowed, out_of_memory;
} test_bench;

/// The cycles are 1 or a prime that no fast window size has as a factor, so that aliases miss the low harmonics' bins.
static tone tone_near(double hz, double rate)
{
    static const size_t counts[] = {1, 7, 13, 29, 59, 113, 227, 457, 911};
    size_t choice = 0;
    while (choice + 1 < TW_COUNT_OF(counts) && (double)counts[choice] * rate / hz < SHORTEST_WINDOW) {
        choice++;
    }
    const int wanted = (int)lround((double)counts[choice] * rate / hz);
    int window = kiss_fftr_next_fast_size_real(wanted);
    for (int below = wanted - 1; wanted - below < window - wanted; below--) {
        window = kiss_fftr_next_fast_size_real(below) == below ? below : window;
    }
    return (tone){counts[choice], (size_t)window, 1};
}

static double hz_of(tone played, double rate)
{
    return (double)played.cycles * rate / (double)played.window;
}

static double decibels(double ratio)
{
    return ratio > 0 ? 20 * log10(ratio) : (double)NAN;
}

/// Leaves the first output channel of the last window in `heard`, starting where the input rises through zero.
static void play(test_bench *bench, tone played, double level)
{
    const double amplitude = pow(10, level / 20);
    for (size_t i = 0; i < played.window; i++) {
        const double turns = (double)(i * played.cycles % played.window) / (double)played.window;
        double sum = 0;
        for (size_t number = 1; number <= played.partials; number++) {
            sum += sin(2 * M_PI * turns * (double)number) / (double)number;
        }
        bench->sine[i] = (float)(amplitude * sum);
    }
    tw_engine_reset(bench->engine);
    const size_t total = bench->settling + played.window;
    for (size_t done = 0, place = 0, frames = 0; done < total; done += frames) {
        frames = tw_min(tw_min(BLOCK, total - done), played.window - place);
        for (size_t i = 0; i < frames * bench->inputs; i++) {
            bench->block[i] = bench->sine[place + i / bench->inputs];
        }
        tw_engine_process(bench->engine, bench->block, bench->block, frames);
        for (size_t i = 0; i < frames; i++) {
            bench->heard[place + i] = bench->block[i * bench->outputs];
        }
        place = place + frames < played.window ? place + frames : 0;
    }
}

/// Scaling keeps the transform, which works in floats, from overflowing on a very loud model.
static void normalise(test_bench *bench, size_t window)
{
    double sum = 0;
    for (size_t i = 0; i < window; i++) {
        sum += (double)bench->heard[i];
    }
    const double mean = sum / (double)window;
    double peak = 0;
    for (size_t i = 0; i < window; i++) {
        peak = fmax(peak, fabs((double)bench->heard[i] - mean));
    }
    const bool usable = isfinite(mean) && peak > SILENT_PEAK;
    for (size_t i = 0; i < window; i++) {
        bench->heard[i] = usable ? (float)(((double)bench->heard[i] - mean) / peak) : 0;
    }
    bench->peak = usable ? peak : (double)NAN;
    bench->any_sound = bench->any_sound || usable;
    bench->overflowed = bench->overflowed || !isfinite(mean);
}

static void listen_to(test_bench *bench, tone played, double level)
{
    play(bench, played, level);
    normalise(bench, played.window);
    kiss_fftr_cfg transform = kiss_fftr_alloc((int)played.window, 0, NULL, NULL);
    if (transform == NULL) {
        bench->out_of_memory = true;
        return;
    }
    kiss_fftr(transform, bench->heard, bench->spectrum);
    kiss_fftr_free(transform);
}

/// The amplitude of a harmonic of what was last heard, where 1 is the fundamental.
static double harmonic(const test_bench *bench, tone played, size_t number)
{
    const size_t bin = number * played.cycles;
    if (2 * bin >= played.window) {
        return (double)NAN;
    }
    const double magnitude = hypot((double)bench->spectrum[bin].r, (double)bench->spectrum[bin].i);
    return bench->peak * 2 * magnitude / (double)played.window;
}

static double distortion_percent(const test_bench *bench, tone played)
{
    const double highest = fmin(HIGHEST_HZ, 0.499 * bench->rate) / hz_of(played, bench->rate);
    double power = 0;
    for (size_t number = 2; (double)number <= highest; number++) {
        power += pow(harmonic(bench, played, number), 2);
    }
    const double fundamental = harmonic(bench, played, 1);
    return fundamental > 0 ? 100 * sqrt(power) / fundamental : (double)NAN;
}

static double output_level(const test_bench *bench, tone played)
{
    double power = 0;
    for (size_t i = 0; i < played.window; i++) {
        power += pow((double)bench->heard[i], 2);
    }
    return decibels(bench->peak * sqrt(2 * power / (double)played.window));
}

static void add_point(curve *points, double x, double y)
{
    points->x[points->count] = x;
    points->y[points->count++] = y;
}

static void sweep_frequency(test_bench *bench, double level, curve *response)
{
    const double range = fmin(HIGHEST_HZ, 0.45 * bench->rate) / LOWEST_HZ;
    for (size_t step = 0; step <= RESPONSE_STEPS; step += bench->stride) {
        const tone played = tone_near(LOWEST_HZ * pow(range, (double)step / RESPONSE_STEPS), bench->rate);
        const double hz = hz_of(played, bench->rate);
        if (response->count == 0 || hz > response->x[response->count - 1]) {
            listen_to(bench, played, level);
            add_point(response, hz, decibels(harmonic(bench, played, 1)) - level);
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
    return count > 0 ? decibels(sqrt(power / count)) : (double)NAN;
}

/// A sine would say nothing of a clean amp's treble, so this plays a sawtooth, which is close to a plucked string.
static double measure_brightness(test_bench *bench)
{
    enum { LOW_A_HZ = 110, HIGHEST_HEARD_HZ = 10000 };
    tone played = tone_near(LOW_A_HZ, bench->rate);
    const double hz = hz_of(played, bench->rate);
    played.partials = (size_t)(fmin(GUITAR_HIGHEST_HZ, 0.45 * bench->rate) / hz);
    listen_to(bench, played, measure_touch_levels[MEASURE_MEDIUM]);
    double total = 0;
    double moment = 0;
    for (size_t number = 1; (double)number * hz <= fmin(HIGHEST_HEARD_HZ, 0.499 * bench->rate); number++) {
        total += harmonic(bench, played, number);
        moment += harmonic(bench, played, number) * (double)number * hz;
    }
    return total > 0 ? moment / total : (double)NAN;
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

static void sweep_level(test_bench *bench, tone note, measurements *result)
{
    for (size_t step = 0; step <= LEVEL_STEPS; step += bench->stride) {
        const double level = LOWEST_LEVEL * (1 - (double)step / LEVEL_STEPS);
        listen_to(bench, note, level);
        add_point(&result->output, level, output_level(bench, note));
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
    listen_to(bench, note, measure_touch_levels[MEASURE_SOFT]);
    trace_wave(bench, note, &result->clean);
    result->clean_gain = decibels(harmonic(bench, note, 1)) - measure_touch_levels[MEASURE_SOFT];

    listen_to(bench, note, measure_touch_levels[MEASURE_HARD]);
    trace_wave(bench, note, &result->driven);
    result->driven_distortion = distortion_percent(bench, note);
    result->compression = lowered(&result->output, output_level(bench, note));
    // Distortion levels off near a square wave's, but compression goes on growing with an amp's gain knob.
    const double squashed = measure_touch_levels[MEASURE_HARD] - LOWEST_LEVEL + result->compression.y[0];
    result->drive = squashed < 0 ? 0 : squashed;
    for (size_t number = 1; number <= MEASURE_HARMONICS; number++) {
        add_point(&result->harmonics, (double)number,
                  decibels(harmonic(bench, note, number)) - decibels(harmonic(bench, note, 1)));
    }
}

static double memory_in_frames(const tw_size_info *size, double rate)
{
    return size->receptive_field > 0 ? (double)size->receptive_field : RECURRENT_SETTLING_SECONDS * rate;
}

/// Chooses the settling time and the sweeps' stride from the model's cost, so that results never depend on a clock.
static tw_status plan_work(const tw_size_info *size, double most_work, test_bench *bench, tw_error *error)
{
    enum { TONES = MEASURE_TOUCHES * RESPONSE_STEPS + LEVEL_STEPS };
    if (bench->rate < LOWEST_RATE) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "its sample rate of %g Hz is too low for a guitar's notes",
                       bench->rate);
    }
    bench->settling = (size_t)fmin(memory_in_frames(size, bench->rate), LONGEST_SETTLING_SECONDS * bench->rate);
    const double share = (double)size->work * TONES * ((double)bench->settling + 2 * SHORTEST_WINDOW) / most_work;
    if (share > LARGEST_STRIDE) {
        return TW_FAIL(error, TW_ERR_LIMIT, "at %" PRIu64 " multiply-adds per sample, that would take too long",
                       size->multiply_adds);
    }
    bench->stride = 1;
    while ((double)bench->stride < share || RESPONSE_STEPS % bench->stride != 0 || LEVEL_STEPS % bench->stride != 0) {
        bench->stride++; // A stride that divides both sweeps keeps their end points.
    }
    return TW_OK;
}

static void warn_of_shortcuts(const tw_size_info *size, const test_bench *bench, const tw_warnings *warnings)
{
    const double memory = memory_in_frames(size, bench->rate);
    if (bench->stride > 1) {
        tw_warn(warnings, TW_NO_OFFSET, "the model is slow to play, so its curves have fewer points than usual");
    }
    if (memory > LONGEST_SETTLING_SECONDS * bench->rate) {
        tw_warn(warnings, TW_NO_OFFSET, "the model remembers %.1f s of sound, but each tone had only %g s to settle",
                memory / bench->rate, LONGEST_SETTLING_SECONDS);
    }
}

static tw_status run_tests(test_bench *bench, tw_arena *arena, measurements *result, tw_error *error)
{
    // No window is much longer than one cycle of the lowest tone, or seven of a tone that is just too high for one.
    const size_t longest = 2 * tw_max((size_t)bench->rate / LOWEST_HZ, (size_t)7 * SHORTEST_WINDOW);
    bench->block = tw_arena_take(arena, BLOCK * tw_max(bench->inputs, bench->outputs), sizeof(float));
    bench->sine = tw_arena_take(arena, longest, sizeof(float));
    bench->heard = tw_arena_take(arena, longest, sizeof(float));
    bench->spectrum = tw_arena_take(arena, longest / 2 + 1, sizeof(kiss_fft_cpx));
    if (bench->block == NULL || bench->sine == NULL || bench->heard == NULL || bench->spectrum == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    const tone note = tone_near(MEASURE_NOTE_HZ, bench->rate);
    *result = (measurements){.rate = bench->rate, .note_hz = hz_of(note, bench->rate)};
    for (size_t touch = 0; touch < MEASURE_TOUCHES; touch++) {
        sweep_frequency(bench, measure_touch_levels[touch], &result->response[touch]);
        result->matched[touch] = lowered(&result->response[touch], mean_gain(&result->response[touch]));
    }
    result->brightness = measure_brightness(bench);
    sweep_level(bench, note, result);
    study_note(bench, note, result);
    return bench->out_of_memory ? TW_FAIL_MEMORY(error) : TW_OK;
}

tw_status measure_model(const tw_model *model, double quality, double most_work, const tw_warnings *warnings,
                        measurements *result, tw_error *error)
{
    test_bench bench = {.inputs = tw_model_input_channels(model),
                        .outputs = tw_model_output_channels(model),
                        .rate = tw_model_sample_rate(model) > 0 ? tw_model_sample_rate(model) : TW_ASSUMED_RATE};
    tw_size_info size = TW_SIZE_INFO_INIT;
    TW_TRY(tw_model_get_size(model, quality, &size, error));
    TW_TRY(plan_work(&size, most_work, &bench, error));

    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = quality;
    tw_plan *plan = NULL;
    TW_TRY(tw_plan_create(model, &options, &plan, error));
    tw_arena arena = {0};
    tw_status status = tw_engine_create(plan, &bench.engine, error);
    if (status == TW_OK) {
        status = run_tests(&bench, &arena, result, error);
    }
    tw_arena_free(arena);
    tw_engine_free(bench.engine);
    tw_plan_free(plan);
    TW_TRY(status);
    warn_of_shortcuts(&size, &bench, warnings);
    if (bench.overflowed) {
        tw_warn(warnings, TW_NO_OFFSET, "the model's output overflows for some tones, which its curves leave out");
    } else if (!bench.any_sound) {
        tw_warn(warnings, TW_NO_OFFSET, "the model is silent: no tone changes its output");
    }
    return TW_OK;
}
