#include "cli/measure/pink_noise.h"

#include <kiss_fftr.h>
#include <math.h>
#include <stdint.h>

/// From 0 to 1, by a linear congruential generator with Knuth's constants.
static double next_fraction(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return ldexp((double)(*state >> 32), -32);
}

static void fill_spectrum(kiss_fft_cpx *spectrum, size_t bins, size_t lowest, double rms_db)
{
    double power = 0;
    for (size_t bin = lowest; bin < bins; bin++) {
        power += 2 / (double)bin;
    }
    const double scale = pow(10, rms_db / 20) / sqrt(power);
    uint64_t state = 1;
    for (size_t bin = lowest; bin < bins; bin++) {
        const double amplitude = scale / sqrt((double)bin);
        const double phase = 2 * M_PI * next_fraction(&state);
        spectrum[bin] = (kiss_fft_cpx){(float)(amplitude * cos(phase)), (float)(amplitude * sin(phase))};
    }
}

bool make_pink_noise(float *noise, size_t frames, size_t lowest, double rms_db)
{
    kiss_fft_cpx *spectrum = calloc(frames / 2 + 1, sizeof *spectrum);
    kiss_fftr_cfg inverse = kiss_fftr_alloc((int)frames, 1, NULL, NULL);
    const bool possible = spectrum != NULL && inverse != NULL;
    if (possible) {
        fill_spectrum(spectrum, frames / 2, lowest, rms_db);
        kiss_fftri(inverse, spectrum, noise);
    }
    kiss_fftr_free(inverse);
    free(spectrum);
    return possible;
}
