/// Opening Synthesizer V voicebanks (`.nofs`, `.svpk`), to study or edit one that you own. Link `libtonewright-bank`.
///
/// Threads: a bank or a voice never changes, so any number of threads may call any of these functions on one at once,
/// until it is closed or freed. Callbacks run on the calling thread, before the call returns. None of this is for an
/// audio thread.
///
/// Ownership: a pointer that a function returns belongs to its bank or voice, and lives as long. The structs that the
/// library hands out may gain members, so never copy or allocate one, except a tw_blob. Enums may gain values.
///
/// NULL: `options` and `error` may always be NULL. Any other NULL pointer gives TW_ERR_ARGUMENT, or from a function
/// that has no status, what it gives for "none". Functions that end in `_at` return NULL past the last item.
///
/// A function that writes may fail after passing on a part of its file, which the caller must then discard.
/// Offsets count from the start of the `.nofs`, even inside a package.
#ifndef TONEWRIGHT_BANK_H
#define TONEWRIGHT_BANK_H

#include <tonewright/common.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_bank tw_bank;

/// Bytes of the file. Text in one has no terminator, and need not be valid UTF-8.
typedef struct tw_blob {
    const uint8_t *data;
    size_t size;
} tw_blob;

typedef struct tw_bank_options {
    size_t size;
    /// Runs every check, and tells `on_warning` of each one that is not met: a failed invariant with its status, and an
    /// unmet expectation with TW_OK. Each message starts "check N: ". The first failure is also the call's error,
    /// and the expectations are checked only if there is none.
    /// Without it, the first failure ends the opening, and what is merely unsupported gives a warning.
    bool verify;
    tw_warning_fn on_warning;
    tw_span_fn on_span; ///< If not NULL, is told the file's layout, as far as it parses.
    void *context;      ///< Passed to both.
    /// Reads the whole file in place of mapping it, so that another program may then overwrite it. A file that changes
    /// during the reading gives TW_ERR_IO.
    bool copy;
} tw_bank_options;

// clang-format off
#define TW_BANK_OPTIONS_INIT {sizeof(tw_bank_options), false, NULL, NULL, NULL, false}
// clang-format on

/// Maps a `.nofs`, or unpacks the one in a `.svpk`, without touching its weights. Unless the options ask for a `copy`,
/// the file must not change while it is open. On success the caller owns `*bank`; on failure it is NULL. A bank of a
/// newer version than is known gets a warning, and TW_ERR_UNSUPPORTED if it then does not parse.
TW_API tw_status tw_bank_open_file(const char *path, const tw_bank_options *options, tw_bank **bank, tw_error *error);

/// Like tw_bank_open_file(), but borrows `data`, which must outlive the bank and not change.
TW_API tw_status tw_bank_open_memory(const void *data, size_t size, const tw_bank_options *options, tw_bank **bank,
                                     tw_error *error);

/// NULL is allowed.
TW_API void tw_bank_close(tw_bank *bank);

typedef struct tw_bank_bytes {
    tw_blob file;  ///< The whole `.nofs`.
    bool packaged; ///< It came from a `.svpk`.
} tw_bank_bytes;

/// Reads a `.nofs`, or unpacks the one in a `.svpk`, without parsing it: for tw_bank_open_memory(), or to look into a
/// bank that does not open. On success the caller owns `*bytes`; on failure it is NULL.
TW_API tw_status tw_bank_bytes_load(const char *path, tw_bank_bytes **bytes, tw_error *error);

/// NULL is allowed.
TW_API void tw_bank_bytes_free(tw_bank_bytes *bytes);

typedef struct tw_bank_info {
    tw_blob file; ///< The whole `.nofs`.
    uint32_t version;
    bool packaged;   ///< It came from a `.svpk`.
    bool parametric; ///< An older kind of bank: it has properties and settings, but no sections or voice.
} tw_bank_info;

TW_API const tw_bank_info *tw_bank_get_info(const tw_bank *bank);

/// A record of the property chain.
typedef struct tw_bank_property {
    tw_blob key, value;
    uint64_t offset, size; ///< Of the whole record.
    uint32_t hash;         ///< Of the key.
    int32_t index_slot;    ///< -1 if the index does not name it.
    bool is_text;          ///< Its key and value are both text.
    bool superseded;       ///< Another record with this key is the one that counts.
} tw_bank_property;

/// In the order of the file.
TW_API const tw_bank_property *tw_bank_property_at(const tw_bank *bank, size_t index);

/// Returns the value that counts for `key`, such as ".name". Its `data` is NULL if there is none.
TW_API tw_blob tw_bank_value(const tw_bank *bank, const char *key);

typedef enum tw_setting_type { TW_SETTING_STRING = 0, TW_SETTING_DOUBLE = 1, TW_SETTING_INTEGER = 2 } tw_setting_type;

/// An entry of the configuration blob. A name may repeat.
typedef struct tw_bank_setting {
    tw_blob name; ///< Unmasked.
    uint64_t offset;
    uint32_t index; ///< As the file states it.
    tw_setting_type type;
    size_t count;
    const tw_blob *strings; ///< For TW_SETTING_STRING.
    const double *numbers;  ///< For the other two.
} tw_bank_setting;

TW_API const tw_bank_setting *tw_bank_setting_at(const tw_bank *bank, size_t index);

typedef enum tw_section_form { TW_SECTION_READABLE = 1, TW_SECTION_SCRAMBLED = 2 } tw_section_form;

enum {
    TW_SECTIONS = 4,
    TW_TREE_SECTION = 2, ///< The one whose records are readable, in known banks.
    TW_RECORD_HEADER_SIZE = 20
};

/// One of the four networks: 0 is the pitch model, 1 timing, 2 timbre, and 3 the vocoder.
typedef struct tw_bank_section {
    const char *role;
    tw_blob key, value;
    uint64_t offset; ///< Of the value.
    uint32_t form;   ///< A tw_section_form. With any other number the section is opaque, and has no records.
    size_t record_count;
    bool has_tree; ///< Its records make one tree, whose root is record 0.
} tw_bank_section;

TW_API const tw_bank_section *tw_bank_section_at(const tw_bank *bank, size_t section);

/// In a scrambled section this is judged by the payload's shape alone.
typedef enum tw_record_kind {
    TW_RECORD_OTHER = 0,
    TW_RECORD_VECTOR = 1,   ///< `rows` floats.
    TW_RECORD_MATRIX = 2,   ///< `rows` by `columns` floats.
    TW_RECORD_QUANTISED = 3 ///< `rows` by `columns` 16-bit integers, and a scale for each row.
} tw_record_kind;

typedef struct tw_bank_record {
    uint64_t offset; ///< Of its 20-byte header, which the payload follows.
    tw_blob payload;
    char name[9]; ///< Such as "prim4". It is empty in a scrambled section, where the next two are 0.
    uint32_t child_count, depth;
    tw_record_kind kind;
    uint32_t rows, columns;
    uint32_t v4; ///< A word of a quantised tensor that does not affect its values.
    /// The fields of a `modl1` (kernel, stride, padding, dilation, groups), a `_ncw` or `_gnc` (input, hidden and
    /// condition width), a `_ftm` (its seventh is the hop in seconds), a `_did`, or an activation with a parameter.
    size_t field_count;
    const double *fields;
    size_t end; ///< The index after its last descendant, in a section that has a tree.
    /// The parts of a tensor's payload, little-endian and not aligned: its floats or 16-bit integers, and a quantised
    /// one's scales.
    tw_blob values, scales;
} tw_bank_record;

/// In the order of the file, so a record's children follow it.
TW_API const tw_bank_record *tw_bank_record_at(const tw_bank *bank, size_t section, size_t index);

/// The format gives a dictionary exactly these tables.
enum {
    TW_TABLE_SYMBOLS = 0,
    TW_TABLE_CLASSES = 1,      ///< Of each symbol.
    TW_TABLE_SHARED_NAMES = 2, ///< Of each symbol, in the inventory that all languages share. It may be longer.
    TW_TABLE_CLASS_NAMES = 3,  ///< Each class once.
    TW_DICTIONARY_TABLES = 4
};

/// A language's phonemes.
typedef struct tw_bank_dictionary {
    tw_blob name;
    size_t record; ///< In section 2.
    const tw_blob *tables[TW_DICTIONARY_TABLES];
    size_t lengths[TW_DICTIONARY_TABLES];
} tw_bank_dictionary;

TW_API const tw_bank_dictionary *tw_bank_dictionary_at(const tw_bank *bank, size_t index);

/// How a quantised tensor's integers are taken. Descriptions of the format disagree; see docs/voicebanks.md.
typedef enum tw_reading {
    TW_READING_COLUMNS = 0,   ///< W[r][c] = q[c * rows + r] * scale[r] / 32768
    TW_READING_REFERENCE = 1, ///< W[r][c] = q[r * columns + c] * scale[r] / 32767
    TW_READING_RAW = 2        ///< For tw_bank_export() only: the integers and the scales as they are stored.
} tw_reading;

/// Writes the `columns` values of one row of a vector, matrix or quantised record. Any other record, row or reading
/// gives TW_ERR_ARGUMENT.
TW_API tw_status tw_bank_read_row(const tw_bank_record *record, tw_reading reading, size_t row, float *values,
                                  tw_error *error);

typedef enum tw_digest {
    TW_DIGEST_BACKBONE = 0,     ///< SHA-256 of the integers of sections 0 to 2, which banks of one generation share.
    TW_DIGEST_ALL_SECTIONS = 1, ///< The same, of all four.
    TW_DIGEST_SING_MODEL = 2,   ///< MD5 of section 3.
    TW_DIGEST_FILE = 3          ///< SHA-256 of the `.nofs`.
} tw_digest;

/// Room for any digest, in any version, and its NUL.
enum { TW_DIGEST_TEXT_SIZE = 65 };

/// Writes a digest in lower-case hex, or "" if the bank has nothing for it. This reads the weights.
TW_API void tw_bank_digest(const tw_bank *bank, tw_digest which, char hex[TW_DIGEST_TEXT_SIZE]);

/// Whether both have sections, and the same integers in sections 0 to 2. Faster than comparing digests.
TW_API bool tw_bank_same_backbone(const tw_bank *a, const tw_bank *b);

/// Passes a safetensors file with every tensor to `write`, a piece at a time. They are named "section2.record25".
TW_API tw_status tw_bank_export(const tw_bank *bank, tw_reading reading, tw_write_fn write, void *destination,
                                tw_error *error);

/// The arrays that make a bank one singer: those inside a bank, or those in an editor's JSON file.
typedef struct tw_voice tw_voice;

/// Bits, so that they can be combined.
typedef enum tw_voice_part {
    TW_VOICE_PITCH = 1,
    TW_VOICE_TIMING = 2,
    TW_VOICE_BASE = 4,
    TW_VOICE_DEFAULT = 8,
    TW_VOICE_STYLES = 16,   ///< Each style's vector and its scalar.
    TW_VOICE_IDENTITY = 13, ///< Pitch, base and default.
    TW_VOICE_ALL = 31
} tw_voice_part;

typedef struct tw_voice_array {
    tw_voice_part part;
    tw_blob name; ///< "pitch", "timing", "base", "default", or a style's name.
    const float *values;
    size_t count;
    float scalar;           ///< A style's, or NaN.
    size_t section, record; ///< Where it is in its bank. Both are 0 in a voice from JSON.
    uint64_t scalar_offset; ///< Of a style's scalar in its bank, or 0.
} tw_voice_array;

/// Every bank has one, with those arrays that were found: in the order of the parts, and styles in the bank's order.
TW_API const tw_voice *tw_bank_voice(const tw_bank *bank);

TW_API const tw_voice_array *tw_voice_array_at(const tw_voice *voice, size_t index);

/// The array of `other` with the part and name of array `index` of `voice`, or NULL. Where a name repeats, the nth with
/// it matches the nth.
TW_API const tw_voice_array *tw_voice_match_array(const tw_voice *voice, size_t index, const tw_voice *other);

/// Read an editor's JSON, whose arrays may also be lists of numbers, or what `tonewright voice show --json` prints.
/// On success the caller owns `*voice`, which keeps no pointer to `data`; on failure it is NULL.
TW_API tw_status tw_voice_load_file(const char *path, tw_voice **voice, tw_error *error);
TW_API tw_status tw_voice_load_memory(const void *data, size_t size, tw_voice **voice, tw_error *error);

/// Only for a voice that was loaded. NULL is allowed.
TW_API void tw_voice_free(tw_voice *voice);

/// Passes the bank's voice to `write`, as an editor's JSON.
TW_API tw_status tw_bank_write_voice(const tw_bank *bank, tw_write_fn write, void *destination, tw_error *error);

/// The names of a style of the voice that is put in, and of the bank's style that takes it.
typedef struct tw_style_pair {
    const char *theirs, *ours;
} tw_style_pair;

typedef struct tw_edit_options {
    size_t size;
    unsigned parts; ///< tw_voice_part bits; TW_VOICE_IDENTITY by default.
    /// Each value becomes (1 - amount) times the bank's plus amount times the voice's. From 0 to 1, the default.
    double amount;
    tw_warning_fn on_warning; ///< Hears of each part or style that only one side has, and that is left as it is.
    void *context;
    /// Styles to edit whatever their names, besides `parts`, which may then be 0. Each of ours may be named once.
    const tw_style_pair *style_pairs;
    size_t style_pair_count;
} tw_edit_options;

// clang-format off
#define TW_EDIT_OPTIONS_INIT {sizeof(tw_edit_options), TW_VOICE_IDENTITY, 1.0, NULL, NULL, NULL, 0}
// clang-format on

/// Passes a copy of the bank's `.nofs` to `write`, in which only the floats of the chosen parts differ. Styles match by
/// name, unless they are paired. Before anything is written, TW_ERR_INVALID refuses another backbone, an array of
/// another length, a value that is not finite, a pair with an unknown name, and a voice that has none of the parts.
TW_API tw_status tw_bank_write_edited(const tw_bank *bank, const tw_voice *voice, const tw_edit_options *options,
                                      tw_write_fn write, void *destination, tw_error *error);

typedef enum tw_bank_change {
    TW_CHANGE_PROPERTY = 0,   ///< `a` and `b` are the values. The sections and the blob are compared below instead.
    TW_CHANGE_SETTING = 1,    ///< `setting_a` and `setting_b`.
    TW_CHANGE_VOICE = 2,      ///< `array_a` and `array_b`.
    TW_CHANGE_DICTIONARY = 3, ///< `a` and `b` are the payloads.
    TW_CHANGE_SECTION = 4,    ///< Its form, or an opaque one's bytes. `a` and `b` are the values.
    // For the rest, `record_a` and `record_b`.
    TW_CHANGE_V4 = 5,        ///< A quantised tensor that differs only in that word.
    TW_CHANGE_TENSOR = 6,    ///< Its values or shape.
    TW_CHANGE_RECORD = 7,    ///< Any other record's name or payload, or a record that only one bank has.
    TW_CHANGE_SCRAMBLED = 8, ///< The scrambled words of its header, whether or not its payload differs too.
} tw_bank_change;

/// A pointer, or a blob's `data`, is NULL for a bank that lacks the thing.
typedef struct tw_bank_difference {
    tw_bank_change change;
    tw_blob name; ///< Of a property, setting, array or dictionary.
    tw_blob a, b;
    const tw_bank_setting *setting_a, *setting_b;
    const tw_voice_array *array_a, *array_b;
    double distance, cosine; ///< Between two arrays of one length, or NaN.
    const tw_bank_record *record_a, *record_b;
    size_t section, record; ///< The index is in the first bank that has the record.
} tw_bank_difference;

/// `difference` is valid until the function returns.
typedef void (*tw_bank_difference_fn)(void *context, const tw_bank_difference *difference);

/// Reports each difference: the first four kinds in their order, then each section's. Where a name repeats, the nth
/// with it is compared with the nth. It allocates nothing, and so cannot fail.
TW_API void tw_bank_diff(const tw_bank *a, const tw_bank *b, tw_bank_difference_fn on_difference, void *context);

#ifdef __cplusplus
}
#endif

#endif
