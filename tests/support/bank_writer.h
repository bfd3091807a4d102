// Builds synthetic voicebanks from the format's description, sharing no code with the reader. All the data is random.
#ifndef TESTS_SUPPORT_BANK_WRITER_H
#define TESTS_SUPPORT_BANK_WRITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BANK_MAX_STYLES = 12,
    BANK_MAX_LANGUAGES = 6,
    BANK_INDEX_START = 0x16,
    BANK_INDEX_ENTRY_SIZE = 12,
    BANK_RECORD_HEADER_SIZE = 20,
    BANK_PACKAGE_PREFIX_SIZE = 264
};

/// Departures from the usual bank that change a length, so that a test cannot make them by overwriting bytes.
typedef enum bank_quirk {
    QUIRK_NONE,
    QUIRK_STALE_NAME_FIRST, ///< A second ".name", which the index does not name, before the one that counts.
    QUIRK_STALE_NAME_LAST,
    QUIRK_FOREIGN_BLOCK, ///< A block in the chain that is not a property.
    QUIRK_LONG_INDEX,
    QUIRK_SHORT_TRAILER,
    QUIRK_SHORT_CLASS_TABLE,
    QUIRK_SHORT_SHARED_TABLE,
    QUIRK_MISSING_STYLE_VECTOR,
    QUIRK_EXTRA_SCALAR,
    QUIRK_NO_SCALARS,
    QUIRK_SECOND_BIAS,
    QUIRK_SHORT_BASE,
    QUIRK_SHORT_TIMING,
    QUIRK_LATE_PITCH
} bank_quirk;

/// More of what a bank has few of, to meet its limits. None of it is listed in the built_bank, except the records.
typedef struct bank_crowd {
    size_t blocks, properties, index_slots, settings, numbers, styles, dictionaries, symbols, tensors, languages;
    size_t nesting;   ///< Groups inside one another, the outermost at depth 3.
    size_t name_size; ///< Names are padded in front to this, so that they differ only at their end.
    bool same_names;
} bank_crowd;

typedef struct bank_recipe {
    uint64_t backbone_seed; ///< Decides the quantised tensors, with `weight_bytes`.
    uint64_t voice_seed;    ///< Decides the per-voice arrays, some v4 words, the scrambled words and the trailers.
    uint64_t vocoder_seed;  ///< Changes the tensors of section 3 alone.
    const char *name;
    const char *const *styles; ///< Ends with NULL.
    size_t language_count;     ///< From 1 to BANK_MAX_LANGUAGES.
    size_t extra_records;      ///< Shifts the timing array and the styles, and leaves the backbone as it is.
    size_t weight_bytes;       ///< About how large the bank is. With 0 it has a few tiny tensors.
    bool parametric;
    bank_quirk quirk;
    bank_crowd crowd;
} bank_recipe;

typedef struct built_property {
    uint8_t key[32]; ///< With a NUL after it.
    size_t key_size, offset, size, value_offset, value_size;
    int slot; ///< In the index, or -1.
} built_property;

typedef struct built_setting {
    const char *name;
    size_t offset, value_offset; ///< The second is that of the first string's text, or of the first number.
    uint32_t type, count;
} built_setting;

typedef enum built_kind { BUILT_OTHER, BUILT_VECTOR, BUILT_MATRIX, BUILT_QUANTISED } built_kind;

typedef struct built_record {
    const char *name; ///< Even in a scrambled section, whose bytes do not have it.
    size_t section, index, offset, payload_offset, payload_size;
    size_t values_offset; ///< Of its floats or integers.
    uint32_t child_count, depth;
    built_kind kind;
    uint32_t rows, columns, v4;
} built_record;

typedef struct built_section {
    size_t property; ///< Whose value it is.
    size_t offset, size, record_count;
    built_record *records;
} built_section;

/// A file, and where everything in it is. Offsets count from its start.
typedef struct built_bank {
    uint8_t *data;
    size_t size;
    built_property properties[32];
    built_setting settings[24];
    size_t property_count, setting_count, style_count;
    built_section sections[4];
    built_record pitch, timing, base, default_style, styles[BANK_MAX_STYLES], scalars;
} built_bank;

/// A tiny bank that meets every check, named "Test Voice", with the styles "Soft" and "Power" and two languages.
bank_recipe default_bank_recipe(void);

/// Like the other functions here, this aborts if it cannot do as asked.
built_bank build_bank(bank_recipe recipe);
void free_bank(built_bank *bank);

/// A ZIP archive with a licence, and `size` bytes as the member `name`. `method` is libzip's. Only its bytes are set.
built_bank build_package(const void *data, size_t size, const char *name, int32_t method, bool prefixed);

/// What the index holds for a key.
uint32_t bank_key_hash(const uint8_t *key, size_t size);

/// The property that counts for `key`.
const built_property *built_property_named(const built_bank *bank, const char *key);
const built_setting *built_setting_named(const built_bank *bank, const char *name);
const built_record *first_built_record(const built_bank *bank, size_t section, const char *name);

/// A dictionary's name is its language's and "-phones". That of language L has L + 3 symbols: "p0", "p1" and so on.
/// Symbol N is "shared_N" in the union, and a "vowel" if N is even or else a "stop".
extern const char *const BANK_LANGUAGES[BANK_MAX_LANGUAGES];

/// Little-endian numbers of `width` bytes, and floats.
uint64_t peek_bank(const built_bank *bank, size_t offset, size_t width);
void poke_bank(built_bank *bank, size_t offset, size_t width, uint64_t value);
float peek_bank_float(const built_bank *bank, size_t offset);
void poke_bank_float(built_bank *bank, size_t offset, float value);

#endif
