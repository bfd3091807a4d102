// The limits on any JSON text, which docs/limits.md lists.
#ifndef TW_JSON_LIMITS_H
#define TW_JSON_LIMITS_H

enum {
    TW_MAX_JSON_BYTES = 96 << 20,
    TW_MAX_JSON_VALUES = 2000000,    ///< That json-c parses, at about 100 bytes of memory each.
    TW_MAX_JSON_STRUCTURES = 100000, ///< Objects, lists and keys, which cost far more memory than numbers do.
    TW_MAX_JSON_DEPTH = 256,
    TW_MAX_JSON_FLOATS = 8000000,             ///< That go straight from text into floats; see float_lists.h.
    TW_MAX_JSON_VALUES_BESIDE_FLOATS = 400000 ///< Once the floats bring the total above TW_MAX_JSON_VALUES.
};

#endif
