// Constructs the impulse response of a closed box with one twelve-inch speaker, from its echoes and resonances.
#include "base/filter_design.h"
#include "common/demo/demo.h"

#include <stdlib.h>

enum { FRAMES = 2048, FADED_FRAMES = 512 };

/// Players take 18 dB off a cabinet, and this leaves the riff about as loud as it is without one.
static const double LEVEL = 6.5;

/// The cone's own sound, then what comes back from the rear panel, from the sides and from the floor.
static const struct {
    double milliseconds, strength;
} ARRIVALS[] = {{0, 1}, {1.7, -0.16}, {2.9, 0.09}, {6.1, 0.07}};

static void apply(filter f, float *samples)
{
    double next = 0;
    double after_next = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        const double in = (double)samples[i];
        const double out = f.b0 * in + next;
        next = f.b1 * in - f.a1 * out + after_next;
        after_next = f.b2 * in - f.a2 * out;
        samples[i] = (float)out;
    }
}

float *demo_cabinet_create(size_t *frames)
{
    float *samples = calloc(FRAMES, sizeof(float));
    if (samples == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < sizeof ARRIVALS / sizeof ARRIVALS[0]; i++) {
        samples[lround(ARRIVALS[i].milliseconds * DEMO_RATE / 1000)] = (float)(LEVEL * ARRIVALS[i].strength);
    }
    apply(resonance(90, 1.4, 0, 0, 1), samples);   // The cone on the air in the box.
    apply(resonance(520, 1, 1, 0.6, 1), samples);  // A scoop in the middle.
    apply(resonance(2300, 3, 1, 1.6, 1), samples); // The cone breaks up into modes.
    apply(resonance(4100, 4, 1, 1.5, 1), samples);
    apply(low_pass(6500, 0.8), samples);
    for (size_t i = 0; i < FADED_FRAMES; i++) {
        samples[FRAMES - 1 - i] *= (float)(i + 1) / FADED_FRAMES;
    }
    *frames = FRAMES;
    return samples;
}
