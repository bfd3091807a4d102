// Short ways to set up, play and measure a rig in a test. Each fails the test if it cannot.
// The caller frees what they return.
#ifndef TESTS_SUPPORT_RIGS_H
#define TESTS_SUPPORT_RIGS_H

#include "support/play.h"

#include <complex.h>
#include <tonewright/tonewright.h>

/// For load_quoted(): a model at 48 kHz that only multiplies by `factor`.
#define AMPLIFIER(factor, more)                                                                     \
    "{'version':'0.7.0','architecture':'Linear','sample_rate':48000,'config':{'receptive_field':1," \
    "'bias':false},'weights':[" #factor "]" more "}"

/// The first model from `seed` on that has one input and one output.
tw_model *random_mono_model(random_kind kind, uint64_t seed);

tw_rig *make_rig(double rate, size_t channels, bool offline);
void give_amp(tw_rig *rig, const tw_model *model, const tw_model *pedal, size_t oversampling);
void give_quoted_amp(tw_rig *rig, const char *quoted);
void give_cabinet(tw_rig *rig, const float *samples, size_t frames, double rate);

/// For a rig of one channel. `out` may be `in`.
bool play_rig_into(tw_rig *rig, const float *in, float *out, size_t frames);
float *play_rig(tw_rig *rig, const float *in, size_t frames);

float *make_noise(uint64_t seed, size_t frames, double peak);
float *make_sine(double hertz, double rate, size_t frames, double peak);

/// The Fourier transform of the samples at one frequency.
double complex spectrum_at(const float *samples, size_t frames, double hertz, double rate);

double decibels_of(double complex gain);

/// Plays the same chord through `model` at `rate` and at 48 kHz, and returns the energy of the difference over that of
/// the latter, below 18 kHz.
double error_against_48k(const tw_model *model, double rate, bool offline);

/// The largest error of a cabinet in a rig at `rate`, from 60 Hz to 12 kHz or as high as both rates allow, as a share
/// of the response's largest gain there. It counts phase as well as level.
double cabinet_error(const float *response, size_t frames, double own_rate, double rate);

#endif
