#include "player/tuner.h"

#include "player/pitch.h"

#include <math.h>

enum { CUTOFF_HZ = 4000, READINGS_PER_SECOND = 15, A_NOTE = 69, A_HZ = 440 };

void tuner_set_rate(tuner *self, double sample_rate)
{
    self->step = (size_t)ceil(sample_rate / PITCH_HIGHEST_RATE);
    self->exact_rate = sample_rate / (double)self->step;
    self->rate = (unsigned)self->exact_rate;
    self->coefficient = 1 - exp(-2 * M_PI * CUTOFF_HZ / sample_rate);
}

void tuner_record(tuner *self, const float *in, size_t frames)
{
    const double against_denormals = 1e-20;
    unsigned written = self->written;
    for (size_t i = 0; i < frames; i++) {
        double sample = (isfinite(in[i]) ? (double)in[i] : 0) + against_denormals;
        for (size_t pole = 0; pole < TUNER_POLES; pole++) {
            self->low_pass[pole] += self->coefficient * (sample - self->low_pass[pole]);
            sample = self->low_pass[pole];
        }
        if (++self->skipped >= self->step) {
            self->skipped = 0;
            atomic_store_explicit(&self->ring[written++ % TUNER_RING], (float)sample, memory_order_relaxed);
        }
    }
    self->written = written;
}

bool tuner_needs_analysis(const tuner *self)
{
    return self->on && self->written - self->analysed >= self->rate / READINGS_PER_SECOND;
}

void tuner_switch(tuner *self, bool on)
{
    if (on && !self->on) {
        // The ring still holds the last note that was tuned.
        for (size_t i = 0; i < TUNER_RING; i++) {
            atomic_store_explicit(&self->ring[i], 0, memory_order_relaxed);
        }
        self->frequency = 0;
    }
    self->on = on;
}

void tuner_analyse(tuner *self)
{
    const unsigned end = self->written;
    const unsigned count = (unsigned)(PITCH_SECONDS * self->exact_rate);
    for (unsigned i = 0; i < count; i++) {
        self->latest[i] = atomic_load_explicit(&self->ring[(end - count + i) % TUNER_RING], memory_order_relaxed);
    }
    self->frequency = (float)pitch_find(self->latest, count, self->exact_rate);
    self->analysed = end;
}

player_tuning tuner_reading(const tuner *self)
{
    player_tuning reading = {.on = self->on};
    reading.frequency = reading.on ? self->frequency : 0;
    if (reading.frequency > 0) {
        const double note = A_NOTE + 12 * log2((double)reading.frequency / A_HZ);
        reading.note = (int)lround(note);
        reading.cents = (float)(100 * (note - reading.note));
    }
    return reading;
}
