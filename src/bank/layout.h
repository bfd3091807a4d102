// The fixed numbers of the `.nofs` format, which docs/voicebanks.md describes.
#ifndef TW_BANK_LAYOUT_H
#define TW_BANK_LAYOUT_H

#include <tonewright/bank.h>

enum {
    TW_BANK_MAGIC = 0xF580,
    TW_BANK_KNOWN_VERSION = 10,
    TW_SECTION_MAGIC = 0x7FCA00FF,
    TW_BANK_HEADER_SIZE = 16,
    TW_INDEX_FRAMING = 18, ///< The bytes of an index block that are not entries.
    TW_SECTION_HEADER_SIZE = 8,
    TW_VOCODER_SECTION = 3
};

enum { TW_BLOCK_PROPERTY = 1, TW_BLOCK_INDEX = 0x1000, TW_BLOCK_FURTHER_INDEX = 0x2000 };

#define TW_SETTINGS_KEY "\x91"

/// What Tonewright adds to an editor's JSON.
#define TW_VOICE_BACKBONE_KEY "backbone_sha256"

#endif
