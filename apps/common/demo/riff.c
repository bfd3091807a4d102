// Synthesises a riff on plucked strings: each string is a delay line of one period that loses a little treble on every
// round (the Karplus-Strong method), heard through a pickup.
#include "common/demo/demo.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    EIGHTH = DEMO_RATE * 30 / 126, ///< Frames in an eighth note, at 126 beats a minute.
    STRUM = DEMO_RATE / 250,       ///< From one string of a chord to the next.
    RELEASE = DEMO_RATE / 60,      ///< How long the hand takes to stop a string.
    TAIL = DEMO_RATE / 4,
    LONGEST_PERIOD = 1024
};

enum { E2 = 40, G2 = 43, A2 = 45, B_FLAT2 = 46, C3 = 48, D3 = 50, A3 = 57, B3 = 59, D4 = 62, E4 = 64 };

typedef enum touch { MUTED, CHORD, SINGLE } touch;

typedef struct note {
    int pitch; ///< A MIDI note number.
    int eighths;
    touch touch;
} note;

static const note RIFF[] = {
    {E2, 2, CHORD},  {E2, 1, MUTED},  {E2, 1, MUTED}, {G2, 1, CHORD}, {E2, 1, MUTED},  {A2, 2, CHORD},
    {E2, 1, MUTED},  {E2, 1, MUTED},  {D3, 2, CHORD}, {E2, 1, MUTED}, {C3, 1, CHORD},  {B_FLAT2, 1, CHORD},
    {A2, 1, CHORD},  {E2, 2, CHORD},  {E2, 1, MUTED}, {E2, 1, MUTED}, {A3, 1, SINGLE}, {B3, 1, SINGLE},
    {D4, 1, SINGLE}, {E4, 3, SINGLE}, {G2, 1, CHORD}, {A2, 1, CHORD}, {E2, 8, CHORD},
};

static double noise(uint32_t *seed)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (double)*seed / 2147483648.0 - 1;
}

/// The string starts as the triangle that the pick pulls it into, with some scrape. A pickup near the bridge hears the
/// difference between two points of the travelling wave, which also leaves no DC.
static void shape_string(double *line, size_t length, uint32_t *seed)
{
    const double pick_at = 0.17;
    const double pickup_at = 0.11;
    double shape[LONGEST_PERIOD];
    double scrape = 0;
    for (size_t i = 0; i < length; i++) {
        const double along = (double)i / (double)length;
        scrape += 0.3 * (noise(seed) - scrape);
        shape[i] = (along < pick_at ? along / pick_at : (1 - along) / (1 - pick_at)) + 0.12 * scrape;
    }
    for (size_t i = 0; i < length; i++) {
        line[i] = shape[i] - shape[(i + (size_t)(pickup_at * (double)length)) % length];
    }
}

static void pluck(float *out, size_t frames, int pitch, bool muted, double level, uint32_t *seed)
{
    const double hertz = 440 * pow(2, (pitch - 69) / 12.0);
    const double seconds_to_fade = muted ? 0.5 : 5;
    const double loss = pow(1e-3, 1 / (hertz * seconds_to_fade));
    const double dullness = muted ? 0.8 : 0.45;

    // The loss filter delays the wave too, and an all-pass makes up the fraction, so the string is in tune.
    const double period = DEMO_RATE / hertz - dullness / (1 - dullness);
    const size_t length = (size_t)(period - 0.5);
    const double fraction = period - (double)length;
    const double all_pass = (1 - fraction) / (1 + fraction);

    double line[LONGEST_PERIOD] = {0};
    shape_string(line, length, seed);
    double dulled = 0;
    double tuned = 0;
    for (size_t frame = 0, at = 0; frame < frames; frame++, at = at + 1 < length ? at + 1 : 0) {
        const double before = dulled;
        dulled = dullness * dulled + (1 - dullness) * line[at];
        tuned = all_pass * (dulled - tuned) + before;
        line[at] = loss * tuned;
        out[frame] += (float)(level * tuned * fmin(1, (double)(frames - frame) / RELEASE));
    }
}

float *demo_riff_create(size_t *frames)
{
    const size_t note_count = sizeof RIFF / sizeof RIFF[0];
    *frames = TAIL;
    for (size_t i = 0; i < note_count; i++) {
        *frames += (size_t)RIFF[i].eighths * EIGHTH;
    }
    float *riff = calloc(*frames, sizeof *riff);
    uint32_t seed = 1;
    size_t start = 0;
    for (size_t i = 0; riff != NULL && i < note_count; i++) {
        static const int power_chord[] = {0, 7, 12};
        static const size_t strings[] = {[MUTED] = 2, [CHORD] = 3, [SINGLE] = 1};
        const note played = RIFF[i];
        const size_t length = (size_t)played.eighths * EIGHTH;
        for (size_t string = 0; string < strings[played.touch]; string++) {
            const double level = (played.touch == SINGLE ? 0.4 : 0.25) * (1 + 0.1 * noise(&seed));
            pluck(riff + start + string * STRUM, length - string * STRUM, played.pitch + power_chord[string],
                  played.touch == MUTED, level, &seed);
        }
        start += length;
    }
    return riff;
}
