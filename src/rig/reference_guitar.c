#include "rig/reference_guitar.h"

#include "base/numbers.h"
#include "rig/loudness.h"
#include "rig/ramp.h"
#include "rig/resampler.h"

enum {
    RATE = 48000,
    LENGTH_MS = 600,
    FRAMES = RATE / 1000 * LENGTH_MS,
    PADDING = RATE / 100, ///< Silence that pushes the last frames out of a resampler.
    RELEASE = RATE / 100, ///< How long the hand takes to stop a string.
    LONGEST_PERIOD = 600,
    RESAMPLING = 3
};

static const double LUFS = -20;

typedef struct note {
    size_t start_ms, end_ms;
    size_t period; ///< In frames.
    double level;
} note;

/// A hard power chord on E, a softer one on A, and two single notes. Playing at several levels counts both how an amp
/// compresses and how it cleans up.
static const note NOTES[] = {{0, 170, 582, 1},     {4, 170, 389, 1},     {8, 170, 291, 0.9},
                             {170, 340, 436, 0.5}, {174, 340, 291, 0.5}, {178, 340, 218, 0.5},
                             {182, 340, 173, 0.4}, {340, 470, 245, 0.7}, {470, 600, 146, 0.4}};

/// A string is a delay line of one period that loses some treble on every round (the Karplus-Strong method). It starts
/// as the triangle that the pick pulls it into, and a pickup hears the difference between two of its points.
static void pluck(const note *played, float *guitar)
{
    const double pick_at = 0.17;
    const double dullness = 0.6;
    const size_t period = played->period;
    double string[LONGEST_PERIOD] = {0};
    for (size_t i = 0; i < period; i++) {
        const double along = (double)i / (double)period;
        const double height = along < pick_at ? along / pick_at : (1 - along) / (1 - pick_at);
        string[i] += height;
        string[(i + period / 9) % period] -= height;
    }
    const size_t end = played->end_ms * RATE / 1000;
    double heard = 0;
    for (size_t frame = played->start_ms * RATE / 1000, at = 0; frame < end; frame++) {
        heard = dullness * heard + (1 - dullness) * string[at];
        string[at] = 0.985 * heard;
        at = at + 1 < period ? at + 1 : 0;
        guitar[frame] += (float)(played->level * heard * (double)tw_min(end - frame, RELEASE) / RELEASE);
    }
}

static bool play(tw_resampler *resampler, tw_arena *arena, tw_audio *guitar)
{
    tw_audio played;
    tw_loudness meter;
    if (!tw_audio_create(&played, arena, 1, FRAMES + PADDING) || !tw_loudness_init(&meter, arena, RATE, 1) ||
        !tw_audio_create(guitar, arena, 1, tw_resampler_most_output(resampler, played.capacity))) {
        return false;
    }
    for (size_t i = 0; i < TW_COUNT_OF(NOTES); i++) {
        pluck(&NOTES[i], played.samples);
    }
    tw_loudness_add(&meter, played, FRAMES);
    tw_ramp_scale(&(tw_ramp){.target = tw_gain_of(LUFS - tw_loudness_lufs(&meter, FRAMES))}, played, FRAMES);
    tw_resampler_process(resampler, played, *guitar, played.capacity);
    return true;
}

size_t tw_reference_guitar_frames(size_t rate)
{
    return rate * LENGTH_MS / 1000;
}

tw_status tw_reference_guitar(size_t rate, tw_arena *arena, tw_audio *guitar, tw_error *error)
{
    tw_resampler resampler;
    tw_status status = tw_resampler_init(&resampler, arena, 1, RATE, rate, RESAMPLING, error);
    if (status == TW_OK && !play(&resampler, arena, guitar)) {
        status = TW_FAIL_MEMORY(error);
    }
    tw_resampler_destroy(&resampler);
    return status;
}
