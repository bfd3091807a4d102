// The built-in amp, cabinet and riff. All are computed here from a few numbers; none is a recording or a capture.
#ifndef TW_COMMON_DEMO_DEMO_H
#define TW_COMMON_DEMO_DEMO_H

#include <stddef.h>

enum { DEMO_RATE = 48000 };

/// Returns the text of a `.nam` file that holds the overdrive WaveNet, or NULL if memory ran out. The caller frees it.
char *demo_amp_create(void);

/// Returns the cabinet's impulse response, or NULL if memory ran out. The caller frees it.
float *demo_cabinet_create(size_t *frames);

/// Returns the riff as a guitar's dry signal, mono, or NULL if memory ran out. The caller frees it.
float *demo_riff_create(size_t *frames);

#endif
