#include "cli/measure/test_bench.h"

#include "base/numbers.h"
#include "cli/measure/pink_noise.h"

#include <inttypes.h>
#include <math.h>

enum { LOWEST_RATE = 4000, BLOCK = 256 };

static const double LONGEST_SETTLING_SECONDS = 1;
static const double RECURRENT_SETTLING_SECONDS = 0.2;
static const double NOISE_SECONDS = 4096.0 / 48000;
static const double SILENT_PEAK = 1e-12;

tw_status test_bench_describe(test_bench *bench, const tw_model *model, double quality, tw_error *error)
{
    *bench = (test_bench){.model = model,
                          .quality = quality,
                          .size = TW_SIZE_INFO_INIT,
                          .rate = tw_model_sample_rate(model) > 0 ? tw_model_sample_rate(model) : TW_ASSUMED_RATE};
    TW_TRY(tw_model_get_size(model, quality, &bench->size, error));
    if (bench->rate < LOWEST_RATE) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "its sample rate of %g Hz is too low for a guitar's notes",
                       bench->rate);
    }
    const uint64_t field = bench->size.receptive_field;
    bench->memory = field > 0 ? (double)field : RECURRENT_SETTLING_SECONDS * bench->rate;
    bench->settling = (size_t)fmin(bench->memory, LONGEST_SETTLING_SECONDS * bench->rate);
    return TW_OK;
}

tw_status test_bench_check_work(const test_bench *bench, double frames, double most_work, tw_error *error)
{
    if ((double)bench->size.work * frames > most_work) {
        return TW_FAIL(error, TW_ERR_LIMIT, "at %" PRIu64 " multiply-adds per sample, that would take too long",
                       bench->size.multiply_adds);
    }
    return TW_OK;
}

tw_status test_bench_open(test_bench *bench, tw_error *error)
{
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = bench->quality;
    TW_TRY(tw_plan_create(bench->model, &options, &bench->plan, error));
    TW_TRY(tw_engine_create(bench->plan, &bench->engine, error));
    // No window is much longer than one cycle of the lowest tone, or seven of a tone that is just too high for one.
    const size_t longest = 2 * tw_max((size_t)bench->rate / TEST_LOWEST_HZ, (size_t)7 * TEST_SHORTEST_WINDOW);
    const size_t channels = tw_max(tw_model_input_channels(bench->model), tw_model_output_channels(bench->model));
    bench->block = tw_arena_take(&bench->arena, BLOCK * channels, sizeof(float));
    bench->signal = tw_arena_take(&bench->arena, longest, sizeof(float));
    bench->heard = tw_arena_take(&bench->arena, longest, sizeof(float));
    bench->spectrum = tw_arena_take(&bench->arena, longest / 2 + 1, sizeof(kiss_fft_cpx));
    if (bench->block == NULL || bench->signal == NULL || bench->heard == NULL || bench->spectrum == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    return TW_OK;
}

void test_bench_close(test_bench *bench)
{
    tw_arena_free(bench->arena);
    tw_engine_free(bench->engine);
    tw_plan_free(bench->plan);
}

/// The cycles are 1 or a prime that no fast window size has as a factor, so that aliases miss the low harmonics' bins.
tone tone_near(double hz, double rate)
{
    static const size_t counts[] = {1, 7, 13, 29, 59, 113, 227, 457, 911};
    size_t choice = 0;
    while (choice + 1 < TW_COUNT_OF(counts) && (double)counts[choice] * rate / hz < TEST_SHORTEST_WINDOW) {
        choice++;
    }
    const int wanted = (int)lround((double)counts[choice] * rate / hz);
    int window = kiss_fftr_next_fast_size_real(wanted);
    for (int below = wanted - 1; wanted - below < window - wanted; below--) {
        window = kiss_fftr_next_fast_size_real(below) == below ? below : window;
    }
    return (tone){counts[choice], (size_t)window, 1};
}

double tone_hz(tone played, double rate)
{
    return (double)played.cycles * rate / (double)played.window;
}

double amplitude_db(double ratio)
{
    return ratio > 0 ? 20 * log10(ratio) : (double)NAN;
}

void test_bench_play(test_bench *bench, const float *signal, size_t window, size_t frames, float *heard)
{
    const size_t inputs = tw_model_input_channels(bench->model);
    const size_t outputs = tw_model_output_channels(bench->model);
    tw_engine_reset(bench->engine);
    for (size_t done = 0, place = 0, count = 0; done < frames; done += count) {
        count = tw_min(tw_min(BLOCK, frames - done), window - place);
        for (size_t i = 0; i < count * inputs; i++) {
            bench->block[i] = signal[place + i / inputs];
        }
        tw_engine_process(bench->engine, bench->block, bench->block, count);
        for (size_t i = 0; i < count; i++) {
            heard[place + i] = bench->block[i * outputs];
        }
        place = place + count < window ? place + count : 0;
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

static void listen_to_signal(test_bench *bench, size_t window)
{
    test_bench_play(bench, bench->signal, window, bench->settling + window, bench->heard);
    normalise(bench, window);
    kiss_fftr_cfg transform = kiss_fftr_alloc((int)window, 0, NULL, NULL);
    if (transform == NULL) {
        bench->out_of_memory = true;
        return;
    }
    kiss_fftr(transform, bench->heard, bench->spectrum);
    kiss_fftr_free(transform);
}

/// What is heard starts where the input rises through zero.
void test_bench_listen(test_bench *bench, tone played, double level)
{
    const double amplitude = pow(10, level / 20);
    for (size_t i = 0; i < played.window; i++) {
        const double turns = (double)(i * played.cycles % played.window) / (double)played.window;
        double sum = 0;
        for (size_t number = 1; number <= played.partials; number++) {
            sum += sin(2 * M_PI * turns * (double)number) / (double)number;
        }
        bench->signal[i] = (float)(amplitude * sum);
    }
    listen_to_signal(bench, played.window);
}

/// The period is about as long at every rate, so that models of different rates hear the same noise.
size_t test_bench_listen_to_noise(test_bench *bench, double rms_db)
{
    const size_t window = (size_t)kiss_fftr_next_fast_size_real((int)lround(NOISE_SECONDS * bench->rate));
    if (!make_pink_noise(bench->signal, window, (size_t)ceil(TEST_LOWEST_HZ * NOISE_SECONDS), rms_db)) {
        bench->out_of_memory = true;
    }
    listen_to_signal(bench, window);
    return window;
}

double test_bench_amplitude(const test_bench *bench, size_t bin, size_t window)
{
    if (2 * bin >= window) {
        return (double)NAN;
    }
    return bench->peak * 2 * hypot((double)bench->spectrum[bin].r, (double)bench->spectrum[bin].i) / (double)window;
}

double test_bench_harmonic(const test_bench *bench, tone played, size_t number)
{
    return test_bench_amplitude(bench, number * played.cycles, played.window);
}

double test_bench_level(const test_bench *bench, tone played)
{
    double power = 0;
    for (size_t i = 0; i < played.window; i++) {
        power += pow((double)bench->heard[i], 2);
    }
    return amplitude_db(bench->peak * sqrt(2 * power / (double)played.window));
}
