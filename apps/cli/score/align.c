// Three searches, each near the last one's result: over every delay on thinned copies, over whole frames on the
// loudest stretch, and between frames.
#include "cli/score/align.h"

#include "base/numbers.h"
#include "cli/console/fatal.h"

#include <kiss_fftr.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_COARSE_TRANSFORM = 1 << 22, LONGEST_STRETCH = 1 << 20, SINC_REACH = 32 };

overlap overlap_of(take played, take real, long frames_late)
{
    const long first = TW_MAX(frames_late, 0);
    const long end = TW_MIN((long)played.frames + frames_late, (long)real.frames);
    return end > first ? (overlap){(size_t)first, (size_t)(end - first)} : (overlap){0, 0};
}

/// Scaling keeps the transform, which works in floats, within their range.
static kiss_fft_cpx *spectrum_of(take signal, kiss_fftr_cfg transform, float *scratch, size_t size)
{
    float peak = 0;
    for (size_t i = 0; i < signal.frames; i++) {
        peak = fmaxf(peak, fabsf(signal.samples[i]));
    }
    for (size_t i = 0; i < size; i++) {
        scratch[i] = i < signal.frames && peak > 0 ? signal.samples[i] / peak : 0;
    }
    kiss_fft_cpx *spectrum = must_have(calloc(size / 2 + 1, sizeof *spectrum));
    kiss_fftr(transform, scratch, spectrum);
    return spectrum;
}

/// Returns their correlation at every delay, in some unit. Negative delays are at the end. The caller frees it.
static float *correlate(take played, take real, size_t size)
{
    float *products = must_have(calloc(size, sizeof *products));
    kiss_fftr_cfg transform = must_have(kiss_fftr_alloc((int)size, 0, NULL, NULL));
    kiss_fft_cpx *a = spectrum_of(played, transform, products, size);
    kiss_fft_cpx *b = spectrum_of(real, transform, products, size);
    kiss_fftr_free(transform);
    for (size_t bin = 0; bin <= size / 2; bin++) {
        b[bin] = (kiss_fft_cpx){a[bin].r * b[bin].r + a[bin].i * b[bin].i, a[bin].r * b[bin].i - a[bin].i * b[bin].r};
    }
    free(a);
    transform = must_have(kiss_fftr_alloc((int)size, 1, NULL, NULL));
    kiss_fftri(transform, b, products);
    kiss_fftr_free(transform);
    free(b);
    return products;
}

/// The correlation is set against the energy that overlaps, or else a short recording would be drawn to loud passages.
static long best_delay(take played, take real, long least, long most)
{
    const size_t size = (size_t)kiss_fftr_next_fast_size_real((int)(played.frames + real.frames + 4));
    float *products = correlate(played, real, size);
    double *energy_before = must_have(calloc(played.frames + 1, sizeof *energy_before));
    for (size_t i = 0; i < played.frames; i++) {
        energy_before[i + 1] = energy_before[i] + (double)played.samples[i] * (double)played.samples[i];
    }
    const double rounding = 1e-6 * energy_before[played.frames];
    long best = (least + most) / 2;
    double most_explained = 0;
    for (long late = TW_MAX(least, 1 - (long)played.frames); late <= TW_MIN(most, (long)real.frames - 1); late++) {
        const overlap shared = overlap_of(played, real, late);
        const double *start = energy_before + ((long)shared.first - late);
        const double product = (double)products[late >= 0 ? late : (long)size + late];
        const double explained = product * product / (start[shared.frames] - start[0] + rounding);
        if (explained > most_explained) {
            most_explained = explained;
            best = late;
        }
    }
    free(energy_before);
    free(products);
    return best;
}

/// The change from each `step` frames to the next. That favours attacks over held notes, which match at every period,
/// and over hum.
static take thinned(take signal, size_t step)
{
    take thin = {must_have(calloc(signal.frames / step + 1, sizeof(float))), signal.frames / step, 0};
    double before = 0;
    for (size_t i = 0; i < thin.frames; i++) {
        double mean = 0;
        for (size_t frame = i * step; frame < (i + 1) * step; frame++) {
            mean += (double)signal.samples[frame] / (double)step;
        }
        thin.samples[i] = i > 0 ? (float)((mean - before) / 2) : 0;
        before = mean;
    }
    return thin;
}

static overlap loudest_stretch(take real, overlap within)
{
    overlap best = {within.first, tw_min(within.frames, LONGEST_STRETCH)};
    double gained = 0;
    double most_gained = 0;
    for (size_t first = within.first; first + best.frames < within.first + within.frames; first++) {
        gained += pow((double)real.samples[first + best.frames], 2) - pow((double)real.samples[first], 2);
        if (gained > most_gained) {
            most_gained = gained;
            best.first = first + 1;
        }
    }
    return best;
}

/// With a Blackman-Harris window.
static double windowed_sinc(double x)
{
    const double turn = M_PI * x / SINC_REACH;
    const double window = 0.35875 + 0.48829 * cos(turn) + 0.14128 * cos(2 * turn) + 0.01168 * cos(3 * turn);
    if (fabs(x) >= SINC_REACH) {
        return 0;
    }
    return x == 0 ? 1 : window * sin(M_PI * x) / (M_PI * x);
}

static double product_at(take played, take real, overlap stretch, long late)
{
    const overlap shared = overlap_of(played, real, late);
    const size_t end = tw_min(shared.first + shared.frames, stretch.first + stretch.frames);
    double sum = 0;
    for (size_t i = tw_max(shared.first, stretch.first); i < end; i++) {
        sum += (double)real.samples[i] * (double)played.samples[(long)i - late];
    }
    return sum;
}

/// The correlation has no higher frequencies than the sound, so its values between frames can be interpolated.
static double best_fraction(take played, take real, overlap stretch, long late)
{
    enum { STEPS = 500 };
    double products[2 * SINC_REACH + 1];
    for (long i = -SINC_REACH; i <= SINC_REACH; i++) {
        products[i + SINC_REACH] = product_at(played, real, stretch, late + i);
    }
    double best = 0;
    double largest = 0;
    for (int step = -STEPS; step <= STEPS; step++) {
        const double fraction = 0.5 * step / STEPS;
        double product = 0;
        for (long i = -SINC_REACH; i <= SINC_REACH; i++) {
            product += products[i + SINC_REACH] * windowed_sinc(fraction - (double)i);
        }
        if (fabs(product) > largest) {
            largest = fabs(product);
            best = fraction;
        }
    }
    return best;
}

delay find_delay(take played, take real)
{
    const size_t step = (played.frames + real.frames) / LONGEST_COARSE_TRANSFORM + 1;
    const take thin_played = thinned(played, step);
    const take thin_real = thinned(real, step);
    const long rough =
        (long)step * best_delay(thin_played, thin_real, -(long)thin_played.frames, (long)thin_real.frames);
    free(thin_played.samples);
    free(thin_real.samples);

    const overlap stretch = loudest_stretch(real, overlap_of(played, real, rough));
    const long reach = (long)(real.rate / 500 + 2 * step); // A cabinet or a filter can move the best fit by this much.
    const long first = TW_MAX((long)stretch.first - rough - reach, 0);
    const long end = TW_MIN((long)(stretch.first + stretch.frames) - rough + reach, (long)played.frames);
    const long shift = (long)stretch.first - first;
    const long late = shift + best_delay((take){played.samples + first, (size_t)TW_MAX(end - first, 0), 0},
                                         (take){real.samples + stretch.first, stretch.frames, 0}, rough - shift - reach,
                                         rough - shift + reach);
    return (delay){late, best_fraction(played, real, stretch, late)};
}

take delayed_copy(take played, delay by, overlap shared)
{
    take copy = {must_have(calloc(shared.frames + 1, sizeof(float))), shared.frames, played.rate};
    const long first = (long)shared.first - by.frames;
    if (by.fraction == 0) {
        memcpy(copy.samples, played.samples + first, shared.frames * sizeof(float));
        return copy;
    }
    double taps[2 * SINC_REACH + 1];
    for (long i = -SINC_REACH; i <= SINC_REACH; i++) {
        taps[i + SINC_REACH] = windowed_sinc((double)i + by.fraction);
    }
    for (long frame = first; frame < first + (long)shared.frames; frame++) {
        const long last = TW_MIN(SINC_REACH, (long)played.frames - 1 - frame);
        double sum = 0;
        for (long i = TW_MAX(-SINC_REACH, -frame); i <= last; i++) {
            sum += taps[i + SINC_REACH] * (double)played.samples[frame + i];
        }
        copy.samples[frame - first] = (float)sum;
    }
    return copy;
}
