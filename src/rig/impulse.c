#include "rig/impulse.h"

#include "base/numbers.h"
#include "rig/resampler.h"

#include <math.h>

enum { REFERENCE_RATE = 48000, FITTED_TAPS = 48 };

/// The fit is made up to this share of the lower rate, or to the limit of hearing.
static const double FITTED_SHARE = 0.4;
static const double HIGHEST_AUDIBLE = 20000;
/// The weight of the correction's own energy in the fit, which keeps it from boosting what lies above that band.
static const double RESTRAINT = 1e-3;

static float sample_of(const tw_cabinet_options *response, tw_impulse_channel channel, size_t frame)
{
    if (channel == TW_IMPULSE_MEAN) {
        return response->samples[frame] / 2 + response->right[frame] / 2;
    }
    return channel == TW_IMPULSE_LEFT ? response->samples[frame] : response->right[frame];
}

/// Finds the length without the silence at the end. One channel of two may be silent.
static tw_status check(const tw_cabinet_options *response, tw_impulse_channel channel, size_t *rate, size_t *length,
                       tw_error *error)
{
    TW_TRY(tw_rate_check(response->sample_rate, "the impulse response", rate, error));
    if (response->frames > TW_LONGEST_CABINET_SECONDS * *rate) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the impulse response is longer than the limit of %d seconds",
                       TW_LONGEST_CABINET_SECONDS);
    }
    *length = 0;
    for (size_t i = 0; i < response->frames; i++) {
        const float sample = sample_of(response, channel, i);
        if (!isfinite(sample)) {
            return TW_FAIL(error, TW_ERR_INVALID, "sample %zu of the impulse response is NaN or infinite", i);
        }
        const bool other_sounds = channel != TW_IMPULSE_MEAN && response->right != NULL &&
                                  (response->samples[i] != 0 || response->right[i] != 0);
        *length = sample != 0 || other_sounds ? i + 1 : *length;
    }
    return *length > 0 ? TW_OK : TW_FAIL(error, TW_ERR_INVALID, "the impulse response is empty or silent");
}

/// How alike two impulses `distance` frames apart are below `band`, which is a share of the rate.
static double likeness(double band, size_t distance)
{
    return distance == 0 ? 2 * band : sin(2 * M_PI * band * (double)distance) / (M_PI * (double)distance);
}

/// Gaussian elimination of rows that end in their right-hand side. A positive definite matrix needs no pivoting.
static void solve(double rows[FITTED_TAPS][FITTED_TAPS + 1])
{
    for (size_t pivot = 0; pivot < FITTED_TAPS; pivot++) {
        for (size_t row = 0; row < FITTED_TAPS; row++) {
            const double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (size_t column = pivot; column <= FITTED_TAPS; column++) {
                rows[row][column] -= factor * rows[pivot][column];
            }
        }
    }
}

/// Resampling spreads a response that starts abruptly to before its start. Playing that part would add a delay, and
/// dropping it would change the tone, so the first taps take it over: by least squares, within the audible band.
static void absorb_lead(float *taps, size_t lead, double band)
{
    double rows[FITTED_TAPS][FITTED_TAPS + 1] = {{0}};
    for (size_t row = 0; row < FITTED_TAPS; row++) {
        for (size_t column = 0; column < FITTED_TAPS; column++) {
            rows[row][column] = likeness(band, tw_max(row, column) - tw_min(row, column));
        }
        rows[row][row] += RESTRAINT;
        for (size_t early = 1; early <= lead; early++) {
            rows[row][FITTED_TAPS] += (double)*(taps - early) * likeness(band, row + early);
        }
    }
    solve(rows);
    for (size_t i = 0; i < FITTED_TAPS; i++) {
        taps[i] += (float)(rows[i][FITTED_TAPS] / rows[i][i]);
    }
}

static bool resample(tw_resampler *resampler, const tw_cabinet_options *response, tw_impulse_channel channel,
                     size_t length, tw_arena *arena, tw_taps *taps)
{
    // Silence on each side catches all that the filter spreads. That in front is whole frames at both rates.
    const size_t spread = tw_resampler_lag(resampler);
    size_t before = spread;
    while ((uint64_t)before * resampler->to % resampler->from != 0) {
        before++;
    }
    const size_t lead = (size_t)((uint64_t)before * resampler->to / resampler->from);
    const size_t padded = before + length + 2 * spread;
    tw_audio in;
    tw_audio out;
    if (!tw_audio_create(&in, arena, 1, padded) ||
        !tw_audio_create(&out, arena, 1, tw_resampler_most_output(resampler, padded))) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        in.samples[before + i] = sample_of(response, channel, i);
    }
    *taps = (tw_taps){out.samples + lead, tw_resampler_process(resampler, in, out, padded) - lead};
    if (spread > 0) {
        const double band = fmin(FITTED_SHARE * (double)tw_min(resampler->from, resampler->to), HIGHEST_AUDIBLE);
        absorb_lead(taps->values, tw_min(lead, tw_resampler_most_output(resampler, spread)),
                    band / (double)resampler->to);
    }
    return true;
}

tw_status tw_impulse_prepare(const tw_cabinet_options *response, tw_impulse_channel channel, size_t rate,
                             tw_arena *arena, tw_taps *taps, tw_error *error)
{
    size_t own_rate = 0;
    size_t length = 0;
    TW_TRY(check(response, channel, &own_rate, &length, error));
    tw_resampler resampler;
    tw_status status = tw_resampler_init(&resampler, arena, 1, own_rate, rate, TW_TOP_RESAMPLING, error);
    if (status == TW_OK && !resample(&resampler, response, channel, length, arena, taps)) {
        status = TW_FAIL_MEMORY(error);
    }
    tw_resampler_destroy(&resampler);
    TW_TRY(status);
    // A higher rate has more taps in each second, and each must count for less.
    const float scale = (float)REFERENCE_RATE / (float)rate;
    for (size_t i = 0; i < taps->count; i++) {
        taps->values[i] *= scale;
    }
    return TW_OK;
}
