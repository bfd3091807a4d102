// The waveform's period gives the note. It is several cents sharp, though, because a stiff string's partial k lies at
// k * f * sqrt(1 + B * k^2). So the first partials are then measured one by one, and that curve is fitted to them.
#include "player/pitch.h"

#include <math.h>

enum {
    LOWEST_HZ = 27,
    HIGHEST_HZ = 1500,
    LONGEST_PERIOD = PITCH_HIGHEST_RATE / LOWEST_HZ,
    PARTIALS = 6,
    PERIODS_SEARCHED = 32
};

static const double QUIETEST_POWER = 1e-7;  ///< -70 dBFS.
static const double LEAST_CLARITY = 0.8;    ///< Of a note, as against noise or a chord.
static const double NEARLY_AS_CLEAR = 0.93; ///< A period's multiples are as clear as it is, give or take this.
static const double WEAKEST_PARTIAL = 1e-4; ///< In power, beside the strongest.

/// McLeod's normalised square difference: 1 if the audio repeats exactly after `lag`, and 0 if it is too quiet.
static double clarity_at(const float *samples, size_t count, size_t lag, double mean)
{
    double product = 0;
    double power = 0;
    for (size_t i = lag; i < count; i++) {
        const double now = (double)samples[i] - mean;
        const double before = (double)samples[i - lag] - mean;
        product += now * before;
        power += now * now + before * before;
    }
    return power > 2 * QUIETEST_POWER * (double)(count - lag) ? 2 * product / power : 0;
}

typedef struct peak {
    double lag, clarity;
} peak;

/// The top of the parabola through `lag` and its neighbours. All zero if there is no peak there.
static peak peak_at(const double *clarity, size_t lag)
{
    const double before = clarity[lag - 1];
    const double after = clarity[lag + 1];
    if (clarity[lag] <= before || clarity[lag] < after) {
        return (peak){0};
    }
    const double shift = (after - before) / (2 * (2 * clarity[lag] - before - after));
    return (peak){(double)lag + shift, clarity[lag] + (after - before) * shift / 4};
}

/// In samples, or 0.
static double find_period(const float *samples, size_t count, double sample_rate)
{
    const size_t longest = (size_t)(sample_rate / LOWEST_HZ);
    const size_t used = 3 * longest;
    const float *latest = samples + count - used;
    double mean = 0;
    for (size_t i = 0; i < used; i++) {
        mean += (double)latest[i] / (double)used;
    }
    double clarity[LONGEST_PERIOD + 1] = {0};
    for (size_t lag = 0; lag <= longest; lag++) {
        clarity[lag] = clarity_at(latest, used, lag, mean);
    }
    // Any smooth wave is like itself a moment later, so peaks count only once it has been unlike itself.
    size_t first = 1;
    while (first < longest && clarity[first] > 0) {
        first++;
    }
    double best = 0;
    for (size_t lag = first; lag < longest; lag++) {
        best = fmax(best, peak_at(clarity, lag).clarity);
    }
    for (size_t lag = first; best >= LEAST_CLARITY && lag < longest; lag++) {
        const peak found = peak_at(clarity, lag);
        if (found.clarity >= NEARLY_AS_CLEAR * best) {
            return found.lag >= sample_rate / HIGHEST_HZ ? found.lag : 0;
        }
    }
    return 0;
}

typedef struct partial {
    double frequency; ///< In radians for each sample.
    double power;
} partial;

/// Measures the partial near `guess`, by how far its phase turns between two windows that are one sample apart.
static partial measure_partial(const float *samples, size_t count, double guess)
{
    double real[2] = {0};
    double imaginary[2] = {0};
    for (size_t i = 0; i + 1 < count; i++) {
        const double hann = 0.5 - 0.5 * cos(2 * M_PI * (double)i / (double)(count - 1));
        const double cosine = hann * hann * cos(guess * (double)i);
        const double sine = hann * hann * sin(guess * (double)i);
        for (size_t later = 0; later < 2; later++) {
            real[later] += cosine * (double)samples[i + later];
            imaginary[later] -= sine * (double)samples[i + later];
        }
    }
    return (partial){
        atan2(imaginary[1] * real[0] - real[1] * imaginary[0], real[1] * real[0] + imaginary[1] * imaginary[0]),
        real[0] * real[0] + imaginary[0] * imaginary[0]};
}

/// (frequency / k)^2 is a straight line over k^2 - 1, and this returns the root of where that starts.
static double fit_first_partial(const partial partials[PARTIALS], double strongest)
{
    double total = 0;
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_xy = 0;
    for (size_t i = 0; i < PARTIALS; i++) {
        const double k = (double)i + 1;
        const double weight = partials[i].power >= WEAKEST_PARTIAL * strongest ? partials[i].power * k * k : 0;
        const double x = k * k - 1;
        const double y = pow(partials[i].frequency / k, 2);
        total += weight;
        sum_x += weight * x;
        sum_y += weight * y;
        sum_xx += weight * x * x;
        sum_xy += weight * x * y;
    }
    // The small term makes the line level when there is only one partial.
    const double slope = (total * sum_xy - sum_x * sum_y) / (total * sum_xx - sum_x * sum_x + 1e-6 * total * total);
    return sqrt((sum_y - slope * sum_x) / total);
}

double pitch_find(const float *samples, size_t count, double sample_rate)
{
    const double period = find_period(samples, count, sample_rate);
    if (period == 0) {
        return 0;
    }
    // A short window finds a partial that is far from the guess, and a long one then measures it through the noise.
    const size_t searched = (size_t)fmin(PERIODS_SEARCHED * period, (double)count);
    const size_t measured = searched > count / 2 ? searched : count / 2;
    const double rough = 2 * M_PI / period;
    partial partials[PARTIALS] = {{0}};
    double strongest = 0;
    for (size_t i = 0; i < PARTIALS && (double)(i + 1) * rough < 0.9 * M_PI; i++) {
        const double guess = (double)(i + 1) * rough;
        const double near = measure_partial(samples + count - searched, searched, guess).frequency;
        const partial found = measure_partial(samples + count - measured, measured, near);
        if (fabs(found.frequency / guess - 1) < 0.02) { // Otherwise it is hum, noise or another string.
            partials[i] = found;
            strongest = fmax(strongest, found.power);
        }
    }
    const double first = strongest > 0 ? fit_first_partial(partials, strongest) : 0;
    return first > 0 ? first * sample_rate / (2 * M_PI) : 0;
}
