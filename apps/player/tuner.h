// The tuner: the audio thread records the input at a low rate, and the worker finds its pitch.
#ifndef TW_PLAYER_TUNER_H
#define TW_PLAYER_TUNER_H

#include "player/player.h"

#include <stdatomic.h>

enum { TUNER_RING = 16384, TUNER_POLES = 4 };

typedef struct tuner {
    atomic_bool on;
    _Atomic float frequency;
    /// More than twice what is analysed, so the audio thread is far from the part that the worker reads.
    _Atomic float ring[TUNER_RING];
    atomic_uint written, analysed; ///< Samples so far. They may wrap.
    atomic_uint rate;              ///< Of the ring, rounded.

    // The audio thread's.
    double low_pass[TUNER_POLES], coefficient;
    size_t step, skipped; ///< It keeps one sample in `step`.

    // The worker's.
    double exact_rate;
    float latest[TUNER_RING / 2];
} tuner;

/// While neither thread is using it.
void tuner_set_rate(tuner *self, double sample_rate);

/// [audio thread]
void tuner_record(tuner *self, const float *in, size_t frames);

/// [any thread]
bool tuner_needs_analysis(const tuner *self);
void tuner_switch(tuner *self, bool on);
player_tuning tuner_reading(const tuner *self);

/// [worker]
void tuner_analyse(tuner *self);

#endif
