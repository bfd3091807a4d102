// The real FFT of long convolutions. A spectrum of `size` samples has `size / 2 + 1` bins, and is not scaled.
#ifndef TW_ENGINE_FFT_H
#define TW_ENGINE_FFT_H

#include "base/arena.h"

/// The tables and working memory for one size. Only one thread at a time may use it.
typedef struct tw_transform tw_transform;

typedef struct tw_fft_functions {
    /// The room in an arena that create() takes.
    size_t (*footprint)(size_t size);
    /// Returns NULL if memory ran out.
    tw_transform *(*create)(tw_arena *arena, size_t size);
    void (*forward)(tw_transform *transform, const float *samples, float *real, float *imaginary);
    void (*inverse)(tw_transform *transform, const float *real, const float *imaginary, float *samples);
} tw_fft_functions;

/// NULL in the core library, which applies every response directly.
extern const tw_fft_functions *const tw_fft;

#endif
