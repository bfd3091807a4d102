// The .namb format, versions 1 and 2: an 80-byte header, a .nam's JSON, then the weights as floats.
#ifndef TW_FORMATS_NAMB_H
#define TW_FORMATS_NAMB_H

#include "base/bytes.h"
#include "formats/reader.h"
#include "model/network.h"

#define TW_NAMB_MAGIC "BMAN"
enum { TW_NAMB_HEADER_SIZE = 80 };

/// The specification's error codes.
enum {
    TW_E_CRC_MISMATCH = 1201,
    TW_E_INVALID_MAGIC = 1202,
    TW_E_UNSUPPORTED_VERSION = 1203,
    TW_E_TRUNCATED = 1204,
    TW_E_CRC_MISSING = 1205,
    TW_E_NON_FINITE_WEIGHT = 1212,
    TW_E_INVALID_HEADER_FIELD = 1213,
    TW_E_MODEL_TOO_LARGE = 1304
};

/// Reads and validates a file that starts with the magic.
tw_status tw_namb_read(const tw_reader *reader, tw_bytes file, tw_network *network);

#endif
