// The limits on voicebanks that docs/limits.md lists. Each is checked before memory is taken for what it counts.
#ifndef TW_BANK_LIMITS_H
#define TW_BANK_LIMITS_H

enum {
    TW_BANK_MAX_BYTES = 512 << 20,           ///< Of a `.nofs`, a package, or the `.nofs` in one.
    TW_BANK_MAX_DIRECTORY_BYTES = 256 << 10, ///< Of a package's list of its files.
    TW_BANK_MAX_DIRECTORIES = 16,            ///< In a package's tail: its own, and those of archives stored in it.
    TW_BANK_MAX_BLOCKS = 1 << 20,            ///< In the chain, and also slots in its index.
    TW_BANK_MAX_PROPERTIES = 1 << 16,
    TW_BANK_MAX_RECORDS = 1 << 14, ///< In one section.
    TW_BANK_MAX_DEPTH = 256,
    TW_BANK_MAX_LIST = 4096,           ///< Settings, per-voice arrays, dictionaries or languages.
    TW_BANK_MAX_VALUES = 1 << 19,      ///< Strings and numbers, in all settings, tables and per-voice arrays together.
    TW_BANK_MAX_TEXT_BYTES = 16 << 20, ///< In all keys, text properties, settings and tables together.
    TW_VOICE_MAX_BYTES = 4 << 20       ///< Of an editor's JSON.
};

#endif
