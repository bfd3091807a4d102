// An open bank, and the steps that open one.
#ifndef TW_BANK_BANK_H
#define TW_BANK_BANK_H

#include "base/arena.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "base/spans.h"

#include <tonewright/bank.h>

/// The limits that docs/voicebanks.md lists.
enum {
    TW_BANK_MAX_BYTES = 512 << 20,
    TW_BANK_MAX_BLOCKS = 1 << 20,
    TW_BANK_MAX_RECORDS = 1 << 18, ///< In one section.
    TW_BANK_MAX_DEPTH = 256,
    TW_BANK_MAX_LIST = 4096,       ///< Settings, styles or dictionaries.
    TW_BANK_MAX_STRINGS = 1 << 22, ///< And numbers, in all settings and tables together.
    TW_VOICE_MAX_BYTES = 16 << 20
};

enum {
    TW_BANK_MAGIC = 0xF580,
    TW_SECTION_MAGIC = 0x7FCA00FF,
    TW_BANK_HEADER_SIZE = 16,
    TW_SECTION_HEADER_SIZE = 8,
    TW_RECORD_HEADER_SIZE = 20,
    TW_MOST_FIELDS = 8,
    TW_SECTIONS = 4,
    TW_TREE_SECTION = 2,
    TW_VOCODER_SECTION = 3
};

enum { TW_BLOCK_PROPERTY = 1, TW_BLOCK_INDEX = 0x1000, TW_BLOCK_FURTHER_INDEX = 0x2000 };

#define TW_SETTINGS_KEY "\x91"
#define TW_NO_RECORD SIZE_MAX

/// Anything in the file after its header: each opens with its size and kind, and closes with its size.
typedef struct tw_bank_block {
    size_t offset, size;
    uint32_t kind;
    tw_bank_property *property; ///< NULL unless it is one.
} tw_bank_block;

typedef struct tw_record {
    tw_bank_record view;
    double fields[TW_MOST_FIELDS];
    size_t end;          ///< The index after its last descendant, in a readable section.
    bool compared_apart; ///< It belongs to the voice, or is a dictionary.
} tw_record;

typedef struct tw_section {
    tw_bank_section view; ///< Its value has no data if it was not found.
    const tw_bank_property *property;
    tw_record *records;
    bool has_tree;
} tw_section;

typedef struct tw_array {
    tw_voice_array view;
    size_t offset, scalar_offset; ///< Of the floats, in a bank.
    bool has_scalar;
} tw_array;

struct tw_voice {
    tw_arena arena;      ///< Of a voice from JSON.
    const tw_bank *bank; ///< NULL for a voice from JSON.
    char backbone[65];   ///< The digest that the JSON states, or "".
    tw_array *arrays;
    size_t count;
};

struct tw_bank {
    tw_arena arena;
    tw_mapping mapping; ///< Of a file that it opened itself, or unpacked.
    tw_bytes file;
    tw_bank_info info;
    tw_bank_block *blocks;
    size_t block_count;
    tw_bank_property *properties;
    const tw_bank_property **by_key; ///< Those that count, sorted.
    size_t property_count, key_count;
    const tw_bank_property *cut_property; ///< The one that a salvaged file ends in, or NULL. It has no block.
    tw_bank_setting *settings;
    size_t setting_count;
    uint64_t settings_end; ///< The offset after the last setting that was read.
    tw_section sections[TW_SECTIONS];
    tw_bank_dictionary *dictionaries;
    size_t dictionary_count;
    tw_voice voice;
};

enum { TW_CHECKS = 25 };

/// Parsing goes on past a fault where it can, so that verifying finds them all. `status` is that of the first.
typedef struct tw_bank_parser {
    tw_bank *bank;
    bool verify;
    tw_warnings warnings;
    size_t findings[TW_CHECKS + 1];
    size_t strings;
    tw_status status;
    tw_error *error;
} tw_bank_parser;

/// Records that a numbered check is not met. TW_OK makes it an unmet expectation, and TW_ERR_UNSUPPORTED a failure only
/// when verifying.
void tw_bank_find(tw_bank_parser *parser, tw_status status, int check, uint64_t offset, const char *format, ...)
    TW_PRINTF(5);

/// Returns zeroed items from the bank's arena, or NULL after recording that memory ran out or that `count` of `what` is
/// over `limit`.
void *tw_bank_take(tw_bank_parser *parser, size_t count, size_t item_size, size_t limit, const char *what);

/// Like tw_bank_take(), against the limit that all strings and numbers share.
void *tw_bank_take_strings(tw_bank_parser *parser, size_t count, size_t item_size);

// The steps, in order. The first two return whether they got to the end.
bool tw_bank_read_container(tw_bank_parser *parser);
bool tw_bank_read_settings(tw_bank_parser *parser);
void tw_bank_read_sections(tw_bank_parser *parser, bool settings_whole);
void tw_bank_read_payloads(tw_bank_parser *parser, tw_section *section);
void tw_bank_read_dictionaries(tw_bank_parser *parser);
void tw_bank_find_voice(tw_bank_parser *parser);
void tw_bank_check_values(tw_bank_parser *parser);
void tw_bank_check_expectations(tw_bank_parser *parser);
void tw_bank_report_spans(const tw_bank *bank, tw_spans *spans);

/// After tw_bank_read_container() has failed, takes what there is of the chain, so that its spans can be reported.
/// Returns whether the later steps can run.
bool tw_bank_salvage_container(tw_bank_parser *parser);

static inline bool tw_bank_is_package(tw_bytes file)
{
    return tw_bytes_start_with(file, "PK") || tw_bytes_start_with(file, "SVPK");
}

/// Unpacks `voice.nofs` from a package into `*unpacked`.
tw_status tw_bank_unpack(tw_bytes package, tw_mapping *unpacked, tw_error *error);

/// These return NULL if there is none.
const tw_bank_property *tw_bank_find_property(const tw_bank *bank, tw_blob key);
const tw_bank_setting *tw_bank_find_setting(const tw_bank *bank, const char *name);
const tw_array *tw_voice_find(const tw_voice *voice, const tw_voice_array *like);

/// The first string of a setting. It has no data if there is none.
tw_blob tw_bank_setting_text(const tw_bank *bank, const char *name);

/// The index of a child of `parent` in a section that has a tree, or TW_NO_RECORD. `parent` may be that too.
size_t tw_section_child(const tw_section *section, size_t parent, size_t which);

/// Reads a count and that many strings from `*rest`, which it advances. Returns false if they do not fit.
bool tw_bank_read_table(tw_bank_parser *parser, tw_bytes *rest, const tw_blob **strings, size_t *count);

/// The parts of a quantised record's payload.
tw_bytes tw_record_scales(const tw_bank_record *record);
tw_bytes tw_record_integers(const tw_bank_record *record);

/// Reads `count` values of a tensor's row, from column `first`.
void tw_record_read_part(const tw_bank_record *record, tw_reading reading, size_t row, size_t first, size_t count,
                         float *values);

/// The record's shape has been checked against its payload, so this needs no bounds.
static inline int32_t tw_integer_at(const uint8_t *integers, size_t index)
{
    const int32_t bits = integers[2 * index] | integers[2 * index + 1] << 8;
    return (bits ^ 0x8000) - 0x8000;
}

/// The values of a vector or matrix.
tw_bytes tw_record_floats(const tw_bank_record *record);

static inline tw_blob tw_blob_of(tw_bytes bytes)
{
    return (tw_blob){bytes.data, bytes.size};
}

static inline tw_bytes tw_bytes_of(tw_blob blob)
{
    return (tw_bytes){blob.data, blob.size};
}

static inline tw_blob tw_blob_text(const char *text)
{
    return (tw_blob){(const uint8_t *)text, strlen(text)};
}

static inline int tw_blob_compare(tw_blob a, tw_blob b)
{
    if (a.size != b.size) {
        return a.size < b.size ? -1 : 1;
    }
    return a.data != NULL && b.data != NULL ? memcmp(a.data, b.data, a.size) : 0;
}

static inline bool tw_blob_is(tw_blob blob, const char *text)
{
    return blob.data != NULL && tw_blob_compare(blob, tw_blob_text(text)) == 0;
}

static inline bool tw_record_is(const tw_bank_record *record, const char *prefix)
{
    return strncmp(record->name, prefix, strlen(prefix)) == 0;
}

/// For "%.*s" in a message.
#define TW_BLOB_ARGUMENTS(blob) \
    (int)((blob).size < 60 ? (blob).size : 60), (blob).size > 0 ? (const char *)(blob).data : ""

/// Takes the next of the words that spaces separate in `*rest`. The result is empty at the end.
static inline tw_blob tw_blob_next_word(tw_blob *rest)
{
    while (rest->size > 0 && rest->data[0] == ' ') {
        *rest = (tw_blob){rest->data + 1, rest->size - 1};
    }
    tw_blob word = {rest->data, 0};
    for (; rest->size > 0 && rest->data[0] != ' '; word.size++) {
        *rest = (tw_blob){rest->data + 1, rest->size - 1};
    }
    return word;
}

#endif
