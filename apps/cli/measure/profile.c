#include "cli/measure/profile.h"

#include "base/numbers.h"
#include "cli/measure/cpu_cost.h"
#include "cli/measure/key_figures.h"

#include <math.h>
#include <tonewright/rig.h>

enum { BANDS_PER_OCTAVE = 3, HEARD_BANDS = PRINT_BANDS + 2, PRINT_SIZE = PRINT_LEVELS * PRINT_BANDS };

static const double NOISE_LEVELS[PRINT_LEVELS] = {-45, -30, -15};

/// Band 11 starts at 1 kHz.
static double lowest_hz_of(size_t band)
{
    return 1000 * exp2(((double)band - 11) / BANDS_PER_OCTAVE);
}

/// Each bin is weighted so that pink noise comes out flat, however many a band holds. NaN is above the model's range.
static void listen_to_bands(test_bench *bench, double rms_db, double bands[HEARD_BANDS])
{
    const size_t window = test_bench_listen_to_noise(bench, rms_db);
    const double bin_hz = bench->rate / (double)window;
    for (size_t band = 0; band < HEARD_BANDS; band++) {
        const size_t first = (size_t)ceil(lowest_hz_of(band) / bin_hz);
        const size_t end = (size_t)ceil(lowest_hz_of(band + 1) / bin_hz);
        double power = 0;
        for (size_t bin = first; bin < end; bin++) {
            power += (double)bin * pow(test_bench_amplitude(bench, bin, window), 2);
        }
        bands[band] = amplitude_db(sqrt(power / (double)(end - first)));
    }
}

/// A guitar speaker's treble ends in a cliff. The filters of amps and pedals, and distortion itself, give slopes.
static bool has_cliff(const double bands[HEARD_BANDS])
{
    enum { FROM_2_5_KHZ = 15, DB_IN_AN_OCTAVE = 16 };
    bool found = false;
    for (size_t band = FROM_2_5_KHZ; band + BANDS_PER_OCTAVE < HEARD_BANDS; band++) {
        found = found || bands[band] - bands[band + BANDS_PER_OCTAVE] >= DB_IN_AN_OCTAVE;
    }
    return found;
}

static void take_print(test_bench *bench, double drive, sound_print *print, bool *has_cabinet)
{
    enum { AUDIBLE_RANGE_DB = 90 }; // Below it lies rounding, which would change with the model's volume.
    double heard[PRINT_LEVELS][HEARD_BANDS];
    double loudest = (double)NAN;
    for (size_t level = 0; level < PRINT_LEVELS; level++) {
        listen_to_bands(bench, NOISE_LEVELS[level], heard[level]);
        for (size_t band = 0; band < PRINT_BANDS; band++) {
            loudest = fmax(loudest, heard[level][band]);
        }
    }
    *has_cabinet = has_cliff(heard[PRINT_LEVELS - 1]); // Distortion fills in what was cut before it, but not after.
    double bands[PRINT_SIZE];
    double mean = bench->overflowed ? (double)NAN : 0;
    for (size_t i = 0; i < PRINT_SIZE; i++) {
        bands[i] = fmax(heard[i / PRINT_BANDS][i % PRINT_BANDS], loudest - AUDIBLE_RANGE_DB);
        mean += bands[i] / PRINT_SIZE;
    }
    for (size_t i = 0; i < PRINT_SIZE; i++) {
        print->bands[i] = (float)(bands[i] - mean);
    }
    print->drive = isnan(drive) ? 0 : (float)drive;
    print->weight_count = bench->size.weight_count;
}

static tw_status describe(test_bench *bench, const tw_model *model, double quality, tw_error *error)
{
    enum { SIGNALS = PRINT_LEVELS + 3 };
    TW_TRY(test_bench_describe(bench, model, quality, error));
    return test_bench_check_work(bench, SIGNALS * (double)bench->settling + bench->rate, MEASURE_USUAL_WORK, error);
}

tw_status measure_print(const tw_model *model, double quality, sound_print *print, tw_error *error)
{
    test_bench bench;
    TW_TRY(describe(&bench, model, quality, error));
    const tw_status status = test_bench_open(&bench, error);
    if (status == TW_OK) {
        take_print(&bench, measure_drive(&bench), print, &(bool){false});
    }
    test_bench_close(&bench);
    return bench.out_of_memory ? TW_FAIL_MEMORY(error) : status;
}

static tw_status measure_loudness(const tw_model *model, double quality, double *lufs, tw_error *error)
{
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.channels = tw_model_input_channels(model);
    format.output_channels = tw_model_output_channels(model);
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    amp.model = model;
    amp.quality = quality;
    return tw_rig_measure_loudness(&format, &amp, lufs, error);
}

tw_status measure_profile(const tw_model *model, double quality, const tw_warnings *warnings, model_profile *profile,
                          tw_error *error)
{
    test_bench bench;
    TW_TRY(describe(&bench, model, quality, error));
    TW_TRY(measure_loudness(model, quality, &profile->loudness, error));
    const tw_status status = test_bench_open(&bench, error);
    if (status == TW_OK) {
        profile->drive = measure_drive(&bench);
        profile->brightness = measure_brightness(&bench);
        take_print(&bench, profile->drive, &profile->print, &profile->has_cabinet);
    }
    test_bench_close(&bench);
    TW_TRY(bench.out_of_memory ? TW_FAIL_MEMORY(error) : status);
    profile->cpu_cost = cpu_cost_against_standard(&bench.size, bench.rate);
    if (bench.overflowed || !bench.any_sound) {
        tw_warn(warnings, TW_NO_OFFSET, "the model %s, so some of its figures are missing",
                bench.overflowed ? "overflows" : "is silent");
    }
    if (bench.overflowed || !bench.any_sound || !isfinite(profile->loudness)) {
        profile->loudness = (double)NAN;
    }
    return TW_OK;
}

double print_distance(const sound_print *a, const sound_print *b, double enough)
{
    const double most = enough * enough * PRINT_SIZE;
    const double in_drive = (double)(a->drive - b->drive) / 5;
    double sum = in_drive * in_drive * PRINT_SIZE;
    for (size_t i = 0; i < PRINT_SIZE && sum <= most; i++) {
        const double difference = (double)(a->bands[i] - b->bands[i]);
        sum += difference * difference;
    }
    return sqrt(sum / PRINT_SIZE);
}
