// Pink noise that is the same on every run, and has no chance in its spectrum: only the phases are random.
#ifndef TW_CLI_MEASURE_PINK_NOISE_H
#define TW_CLI_MEASURE_PINK_NOISE_H

#include <stdbool.h>
#include <stddef.h>

/// Fills `noise` with one period of an even number of `frames`. It has an RMS of `rms_db`, and nothing below the
/// harmonic `lowest`. Returns false if memory ran out.
bool make_pink_noise(float *noise, size_t frames, size_t lowest, double rms_db);

#endif
