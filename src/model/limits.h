// The limits that docs/nam.md lists. Each is far above any real model, and together they keep sizes from wrapping.
#ifndef TW_MODEL_LIMITS_H
#define TW_MODEL_LIMITS_H

enum {
    TW_MAX_FILE_BYTES = 256 << 20,
    TW_MAX_JSON_VALUES = 4000000,
    TW_MAX_JSON_STRUCTURES = 400000, ///< Objects, lists and keys, which cost far more memory than numbers do.
    TW_MAX_JSON_DEPTH = 256,
    TW_MAX_NESTING = 4, ///< Levels of submodels and condition models below the outermost.
    TW_MAX_SUBMODELS = 64,
    TW_MAX_ARRAYS = 32,
    TW_MAX_LAYERS = 512, ///< In one array, head, LSTM or ConvNet.
    TW_MAX_CHANNELS = 1024,
    TW_MAX_KERNEL_SIZE = 1024,
    TW_MAX_DILATION = 1 << 20,
    TW_MAX_LINEAR_TAPS = 1 << 22,
    TW_MAX_SAMPLE_RATE = 1000000,
    TW_MAX_PLAYING_BYTES = 256 << 20 ///< A plan and one engine together.
};

#endif
