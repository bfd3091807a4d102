// What the two formats named .namb share: the magic number, the CRC and the error codes.
#ifndef TW_FORMATS_BINARY_HEADER_H
#define TW_FORMATS_BINARY_HEADER_H

#include "base/bytes.h"
#include "base/error.h"

#define TW_NAMB_MAGIC "BMAN"
enum {
    TW_NAMB_HEADER_SIZE = 80,
    TW_NAMB_AT_VERSION = 4,
    TW_NAMB_AT_FLAGS = 7,
    TW_NAMB_AT_WEIGHTS_OFFSET = 12,
    TW_NAMB_AT_CRC = 24
};

/// The NAMB specification's error codes.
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

/// Continues the CRC-32 `crc`, which starts at 0. The full library has zlib's, and the core a slower one of its own.
uint32_t tw_crc32(uint32_t crc, tw_bytes bytes);

/// The CRC of a whole file but for the field that holds it.
uint32_t tw_binary_file_crc(tw_bytes file);

tw_status tw_binary_check_crc(tw_bytes file, uint32_t computed, tw_error *error);

#endif
