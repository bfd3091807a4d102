#include "cli/score/score.h"

#include "base/numbers.h"
#include "cli/console/fatal.h"
#include "cli/model/compare_sound.h"

#include <kiss_fftr.h>
#include <math.h>
#include <stdlib.h>

static const double LEAST_COHERENCE = 0.2;

static const struct {
    const char *name;
    double low_hz;
} BANDS[SCORE_BANDS] = {{"lows", 0},         {"low mids", 150},  {"mids", 500},
                        {"high mids", 1500}, {"presence", 4000}, {"highs", 8000}};

/// Least squares, at one delay. Its `difference` is still the delayed model.
static score fit(take played, take real, delay late)
{
    const overlap shared = overlap_of(played, real, late.frames);
    score result = {.late = late, .difference = delayed_copy(played, late, shared)};
    take heard = {real.samples + shared.first, shared.frames, real.rate};
    const double real_energy = take_remove_dc(&heard);
    const double model_energy = take_remove_dc(&result.difference);
    const float *model = result.difference.samples;
    double product = 0;
    for (size_t i = 0; i < shared.frames; i++) {
        product += (double)model[i] * (double)heard.samples[i];
    }
    result.gain = model_energy > 0 ? product / model_energy : 0;
    for (size_t i = 0; i < shared.frames; i++) {
        result.esr += pow((double)heard.samples[i] - result.gain * (double)model[i], 2);
        result.esr_before_gain += pow((double)heard.samples[i] - copysign(1, product) * (double)model[i], 2);
    }
    result.esr = real_energy > 0 ? result.esr / real_energy : 1;
    result.esr_before_gain = real_energy > 0 ? result.esr_before_gain / real_energy : 1;
    return result;
}

/// The sums of one frequency over all windows.
typedef struct bin_sums {
    double model, real, error;
    double cross_real, cross_imaginary;
    double chance; ///< What the square of the cross sum would be, were the two unrelated.
} bin_sums;

static void add_bin(bin_sums *sums, kiss_fft_cpx model, kiss_fft_cpx real)
{
    const double a[] = {(double)model.r, (double)model.i};
    const double b[] = {(double)real.r, (double)real.i};
    sums->model += a[0] * a[0] + a[1] * a[1];
    sums->real += b[0] * b[0] + b[1] * b[1];
    sums->error += pow(b[0] - a[0], 2) + pow(b[1] - a[1], 2);
    sums->cross_real += a[0] * b[0] + a[1] * b[1];
    sums->cross_imaginary += a[0] * b[1] - a[1] * b[0];
    sums->chance += (a[0] * a[0] + a[1] * a[1]) * (b[0] * b[0] + b[1] * b[1]);
}

/// Welch's method. Sine windows that overlap by half weigh every frame alike. The caller frees the result.
static bin_sums *sum_spectra(const float *model, const float *real, size_t frames, size_t size)
{
    bin_sums *sums = must_have(calloc(size / 2 + 1, sizeof *sums));
    kiss_fftr_cfg transform = must_have(kiss_fftr_alloc((int)size, 0, NULL, NULL));
    float *window = must_have(calloc(2 * size, sizeof *window));
    float *piece = window + size;
    kiss_fft_cpx *spectra = must_have(calloc(size + 2, sizeof *spectra));
    for (size_t i = 0; i < size; i++) {
        window[i] = (float)(sin(M_PI * ((double)i + 0.5) / (double)size) / (double)size);
    }
    for (size_t middle = 0; middle < frames + size / 2; middle += size / 2) {
        for (size_t side = 0; side < 2; side++) {
            for (size_t i = 0; i < size; i++) {
                const bool inside = middle + i >= size / 2 && middle + i - size / 2 < frames;
                piece[i] = inside ? window[i] * (side == 0 ? model : real)[middle + i - size / 2] : 0;
            }
            kiss_fftr(transform, piece, spectra + side * (size / 2 + 1));
        }
        for (size_t bin = 0; bin <= size / 2; bin++) {
            add_bin(&sums[bin], spectra[bin], spectra[size / 2 + 1 + bin]);
        }
    }
    free(spectra);
    free(window);
    kiss_fftr_free(transform);
    return sums;
}

static void score_bands(score *result, const bin_sums *sums, size_t size, double rate)
{
    bin_sums bands[SCORE_BANDS] = {0};
    double total = 0;
    for (size_t bin = 0, band = 0; bin <= size / 2; bin++) {
        band += band + 1 < SCORE_BANDS && (double)bin * rate / (double)size > BANDS[band + 1].low_hz;
        bands[band].model += sums[bin].model;
        bands[band].real += sums[bin].real;
        bands[band].error += sums[bin].error;
        total += sums[bin].real;
    }
    for (size_t band = 0; band < SCORE_BANDS; band++) {
        const double real = bands[band].real > 0 ? bands[band].real : (double)NAN;
        result->bands[band] =
            (band_score){.name = BANDS[band].name,
                         .low_hz = BANDS[band].low_hz,
                         .high_hz = fmin(band + 1 < SCORE_BANDS ? BANDS[band + 1].low_hz : rate, rate / 2),
                         .share = real / total,
                         .esr = bands[band].error / real,
                         .level_db = 10 * log10(bands[band].model / real)};
    }
}

/// Through another amp, one performance can have an ESR near 1. But its notes still keep step with the model's, at
/// each frequency by some fixed phase, and those of another performance do not. That is their coherence.
static void judge_coherence(score *result, const bin_sums *sums, size_t size, double rate)
{
    enum { LOWEST_HZ = 80, HIGHEST_HZ = 3000 };
    double total = 0;
    double explained = 0;
    double coherence = 0;
    double weights = 0;
    for (size_t bin = 0; bin <= size / 2; bin++) {
        const bin_sums *own = &sums[bin];
        const double cross = pow(own->cross_real, 2) + pow(own->cross_imaginary, 2);
        const double hz = (double)bin * rate / (double)size;
        total += own->real;
        explained += own->model > 0 ? cross / own->model : 0;
        if (hz >= LOWEST_HZ && hz <= HIGHEST_HZ && own->model * own->real > own->chance) {
            coherence += (cross - own->chance) / (own->model * own->real - own->chance) / hz;
            weights += 1 / hz;
        }
    }
    result->esr_after_filter = fmax(1 - explained / total, 0);
    result->related = result->esr < ESR_RECOGNISABLE || coherence > LEAST_COHERENCE * weights;
}

/// One note of a recording can match one note of any other, though not closely.
static bool overlaps_enough(const score *result, take played, take real)
{
    const size_t seconds = result->esr < ESR_SIMILAR ? 1 : 10;
    return result->difference.frames >= tw_min(tw_min(played.frames, real.frames) / 2, seconds * real.rate);
}

score score_takes(take *played, take *real)
{
    take_remove_dc(played);
    take_remove_dc(real);
    const delay late = find_delay(*played, *real);
    score result = fit(*played, *real, (delay){late.frames, 0});
    if (late.fraction != 0) { // The estimate is never quite 0, even where the delay is whole.
        const score between = fit(*played, *real, late);
        if (between.esr < result.esr) {
            free(result.difference.samples);
            result = between;
        } else {
            free(between.difference.samples);
        }
    }
    const float *heard = real->samples + overlap_of(*played, *real, late.frames).first;
    const take model = result.difference;
    for (size_t i = 0; i < model.frames; i++) {
        model.samples[i] = (float)(result.gain * (double)model.samples[i]);
    }
    const size_t size = (size_t)kiss_fftr_next_fast_size_real((int)real->rate / 24);
    bin_sums *sums = sum_spectra(model.samples, heard, model.frames, size);
    score_bands(&result, sums, size, real->rate);
    judge_coherence(&result, sums, size, real->rate);
    free(sums);
    result.related = result.related && overlaps_enough(&result, *played, *real);
    for (size_t i = 0; i < model.frames; i++) {
        model.samples[i] = heard[i] - model.samples[i];
    }
    return result;
}
