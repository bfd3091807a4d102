// An open bank, and looking things up in one.
#ifndef TW_BANK_BANK_H
#define TW_BANK_BANK_H

#include "bank/blob.h"
#include "bank/layout.h"
#include "bank/names.h"
#include "bank/record.h"
#include "base/arena.h"
#include "os/file.h"

#define TW_NO_RECORD SIZE_MAX

/// Anything in the file after its header: each opens with its size and kind, and closes with its size.
typedef struct tw_bank_block {
    size_t offset, size;
    uint32_t kind;
    tw_bank_property *property; ///< NULL unless it is one.
} tw_bank_block;

typedef struct tw_record {
    tw_bank_record view;
    double fields[8];    ///< Room for the longest layout.
    bool compared_apart; ///< It belongs to the voice, or is a dictionary.
} tw_record;

typedef struct tw_section {
    tw_bank_section view; ///< Its value has no data if it was not found.
    const tw_bank_property *property;
    tw_record *records;
} tw_section;

typedef struct tw_array {
    tw_voice_array view;
    size_t offset; ///< Of the floats, in a bank.
    bool has_scalar;
} tw_array;

struct tw_voice {
    tw_arena arena;                     ///< Of a voice from JSON.
    const tw_bank *bank;                ///< NULL for a voice from JSON.
    char backbone[TW_DIGEST_TEXT_SIZE]; ///< The digest that the JSON states, or "".
    tw_array *arrays;
    size_t count;
    tw_names names;
};

struct tw_bank {
    tw_arena arena;
    tw_file_contents contents; ///< Of a file that it opened itself, or unpacked.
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
    tw_names setting_names;
    uint64_t settings_end; ///< The offset after the last setting that was read.
    tw_section sections[TW_SECTIONS];
    tw_bank_dictionary *dictionaries;
    size_t dictionary_count;
    tw_names dictionary_names;
    tw_voice voice;
};

/// These return NULL if there is none.
const tw_bank_property *tw_bank_find_property(const tw_bank *bank, tw_blob key);
const tw_bank_setting *tw_bank_find_setting(const tw_bank *bank, const char *name);
const tw_array *tw_voice_find(const tw_voice *voice, tw_voice_part part, tw_blob name);

/// The array in one voice that stands for array `index` of another, or NULL.
const tw_array *tw_voice_counterpart(const tw_voice *of, size_t index, const tw_voice *in);

/// Makes the arrays findable, once they are all there. `room` has a name for each.
void tw_voice_sort_names(tw_voice *voice, tw_name *room);

/// The first string of a setting. It has no data if there is none.
tw_blob tw_bank_setting_text(const tw_bank *bank, const char *name);

/// The index of a child of `parent` in a section that has a tree, or TW_NO_RECORD. `parent` may be that too.
size_t tw_section_child(const tw_section *section, size_t parent, size_t which);

/// The index of `_stb`, the table of styles in section 2, or TW_NO_RECORD.
size_t tw_bank_style_table(const tw_bank *bank);

#endif
