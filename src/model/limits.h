// The limits that docs/limits.md lists. Each is far above any real model, and together they keep sizes from wrapping.
#ifndef TW_MODEL_LIMITS_H
#define TW_MODEL_LIMITS_H

#include <stdint.h>
#include <tonewright/model.h>

enum {
    TW_MAX_FILE_BYTES = 256 << 20,
    TW_MAX_NESTING = 16,   ///< Levels of models inside models, below the outermost.
    TW_MAX_SUBMODELS = 64, ///< In one container or Sequential.
    TW_MAX_ARRAYS = 32,
    TW_MAX_LAYERS = 512,       ///< In one array, head, LSTM or ConvNet.
    TW_MAX_FILE_LAYERS = 8192, ///< In all of a file's models together.
    TW_MAX_CHANNELS = 1024,
    TW_MAX_KERNEL_SIZE = 1024,
    TW_MAX_DILATION = 1 << 20,
    TW_MAX_SAMPLE_RATE = 1000000,
    TW_MAX_PLAYING_BYTES =
        256 << 20 ///< A plan and one engine together; in a rig, one model or cabinet on all channels.
};

/// Weights times frames, for the silence that an LSTM or a Sequential must play before it is ready.
#define TW_MAX_SETTLING_WORK UINT64_C(40000000000)

#endif
