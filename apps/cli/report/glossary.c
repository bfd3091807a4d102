#include "cli/report/glossary.h"

#include "base/numbers.h"

#include <inttypes.h>

#define FIELD(name, form, meaning)                \
    {                                             \
        name, SPAN_AS_PARENT, form, meaning, NULL \
    }
#define PART(name, kind, meaning)             \
    {                                         \
        name, kind, VALUE_NONE, meaning, NULL \
    }
#define REPEATED(name, kind, meaning, plural)   \
    {                                           \
        name, kind, VALUE_NONE, meaning, plural \
    }

enum { UNLISTED_FIELD, UNLISTED_TENSOR };

const term glossary[] = {
    [UNLISTED_FIELD] = FIELD("", VALUE_NUMBER, ""),
    [UNLISTED_TENSOR] = {"", SPAN_WEIGHTS, VALUE_FLOATS, "", "tensors"},
    PART("file", SPAN_MIXED, ""),
    PART("header", SPAN_STRUCTURE, "Describes what follows"),
    PART("padding", SPAN_PADDING, "Filler before the weights"),
    PART("unused", SPAN_PADDING, "Bytes after the model's end"),
    PART("unparsed", SPAN_UNPARSED, "Bytes that could not be read"),
    {"reserved", SPAN_PADDING, VALUE_HEX, "Kept for later versions", NULL},
    FIELD("magic", VALUE_HEX, "Identifies the format"),
    FIELD("flags", VALUE_HEX, "Options, one to a bit"),

    FIELD("layout_type", VALUE_NUMBER, "Order of the weights: 0 original, 1 gate-major, 2 interleaved"),
    FIELD("weights_offset", VALUE_NUMBER, "Where the weights start"),
    FIELD("crc32", VALUE_HEX, "Checksum, which reveals damage"),
    FIELD("version_str", VALUE_TEXT, "The encoder's description"),
    FIELD("sample_rate", VALUE_REAL, "In Hz"),
    FIELD("loudness", VALUE_REAL, "In dB"),
    FIELD("input_level_dbu", VALUE_REAL, "Analogue level of a full-scale input"),
    FIELD("output_level_dbu", VALUE_REAL, "Analogue level of a full-scale output"),
    {"json", SPAN_TEXT, VALUE_TEXT, "The network's shape and the metadata", NULL},
    {"weights", SPAN_WEIGHTS, VALUE_FLOATS, "What the network learned; a shape is outputs × inputs × taps", NULL},
    REPEATED("arrays", SPAN_AS_PARENT, "A stack of layers", "arrays"),
    REPEATED("layers", SPAN_AS_PARENT, "", "layers"),
    REPEATED("submodels", SPAN_AS_PARENT, "One size of the model", "submodels"),
    REPEATED("models", SPAN_AS_PARENT, "One of the models that play in series", "models"),
    PART("condition_dsp", SPAN_AS_PARENT, "A model whose output steers this one"),

    FIELD("total_size", VALUE_NUMBER, "Of the file, in bytes"),
    FIELD("model_size", VALUE_NUMBER, "Of the network's shape, in bytes"),
    PART("metadata", SPAN_TEXT, "The model's version, rate and levels"),
    PART("model", SPAN_TEXT, "The network's shape"),
    FIELD("presence", VALUE_HEX, "Which of the levels are known"),
    FIELD("architecture", VALUE_NUMBER, "The kind of network"),
    {"dilation", SPAN_AS_PARENT, VALUE_NUMBER, "Samples between a layer's taps", "dilations"},
    FIELD("activation", VALUE_HEX, "The curve after each layer"),
    FIELD("activations", VALUE_HEX, "Each layer's curve, gating and gate curve"),
    FIELD("dilations", VALUE_WORDS, "Samples between each layer's taps"),
    FIELD("kernel_sizes", VALUE_SHORTS, "Each layer's taps"),
    FIELD("layer1x1", VALUE_HEX, "Whether layers mix their channels, and in how many groups"),
    FIELD("head1x1", VALUE_HEX, "The same, on the way to the head"),
    FIELD("films", VALUE_HEX, "Where the condition scales and shifts"),

    FIELD("file_size", VALUE_NUMBER, "In bytes"),
    PART("index", SPAN_STRUCTURE, "Finds a chain record by its key"),
    PART("entries", SPAN_STRUCTURE, "A key's hash and a record's offset in each slot"),
    FIELD("link", VALUE_NUMBER, "Offset of a further index, or 0"),
    REPEATED("text property", SPAN_TEXT, "", "text properties"),
    REPEATED("opaque property", SPAN_OPAQUE, "Kept as it is, and never interpreted", "opaque properties"),
    REPEATED("other block", SPAN_OPAQUE, "Of an unknown kind", "other blocks"),
    PART("configuration", SPAN_TEXT, "The settings, in their chain record"),
    PART("section", SPAN_MIXED, "A network, in its chain record"),
    FIELD("size", VALUE_NUMBER, "Of the whole chain record"),
    FIELD("kind", VALUE_NUMBER, "1 is a property, and 4,096 the index"),
    FIELD("key", VALUE_TEXT, "The property's name"),
    FIELD("value", VALUE_TEXT, "The contents, without the chain record's framing"),
    {"closing_size", SPAN_STRUCTURE, VALUE_NUMBER, "The size again, for walking backwards", NULL},
    REPEATED("setting", SPAN_TEXT, "", "settings"),
    FIELD("form", VALUE_NUMBER, "1 is readable, and 2 scrambled"),
    REPEATED("record", SPAN_MIXED, "Whole record, with its 20-byte header", "records"),
    FIELD("marker", VALUE_HEX, "Starts every record"),
    FIELD("name", VALUE_TEXT, "The record's type"),
    FIELD("child_count", VALUE_NUMBER, "Records that hang under this one"),
    {"scrambled", SPAN_OPAQUE, VALUE_HEX, "The name and the child count, left scrambled", NULL},
    FIELD("payload_size", VALUE_NUMBER, "In bytes, without this header"),
    {"payload", SPAN_MIXED, VALUE_HEX, "The contents, without the 20-byte header", NULL},
    FIELD("bits", VALUE_NUMBER, "Of each integer"),
    FIELD("v4", VALUE_NUMBER, "A word that does not affect the values"),
    {"shape", SPAN_STRUCTURE, VALUE_WORDS, "The length, or the rows and columns", NULL},
    {"scales", SPAN_WEIGHTS, VALUE_FLOATS, "One for each row", NULL},
    PART("integers", SPAN_WEIGHTS, "The weights, as 16-bit integers"),
    {"floats", SPAN_WEIGHTS, VALUE_FLOATS, "", NULL},
};

const size_t glossary_size = TW_COUNT_OF(glossary);

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

const term *glossary_find(const char *name, span_kind parent_kind)
{
    for (const term *entry = &glossary[UNLISTED_TENSOR + 1]; entry < glossary + glossary_size; entry++) {
        const size_t length = strlen(entry->name);
        if (strncmp(name, entry->name, length) != 0) {
            continue;
        }
        const char *rest = name + length;
        // "arrays.0" is an array, but "arrays.0.head.bias" is a tensor.
        const bool numbered = (rest[0] == ' ' && is_digit(rest[1])) ||
                              (rest[0] == '.' && is_digit(rest[1]) && strchr(rest + 1, '.') == NULL);
        if (rest[0] == '\0' || rest[0] == ':' || numbered) {
            return entry;
        }
    }
    return &glossary[parent_kind == SPAN_WEIGHTS ? UNLISTED_TENSOR : UNLISTED_FIELD];
}

static phrase text_value(tw_bytes bytes)
{
    while (bytes.size > 0 && bytes.data[bytes.size - 1] == '\0') {
        bytes.size--;
    }
    const phrase text = phrase_text(bytes);
    return strstr(text.text, "\\x") != NULL && phrase_showable_length(bytes) == 0 ? phrase_hex(bytes, 12) : text;
}

static phrase list_value(tw_bytes bytes, size_t width)
{
    enum { MOST_ITEMS = 16 };
    phrase list = {""};
    for (size_t at = 0; at < bytes.size && at < MOST_ITEMS * width; at += width) {
        phrase_append(&list, ", ", phrase_of("%" PRIu32, tw_bytes_u32(tw_bytes_slice(bytes, at, width), 0)).text);
    }
    phrase_append(&list, ", ", bytes.size > MOST_ITEMS * width ? "…" : "");
    return list;
}

phrase glossary_value(const term *of, span_kind kind, tw_bytes bytes)
{
    const bool word = bytes.size == 4 || bytes.size == 8;
    switch (of->form) {
    case VALUE_NONE:
        return (phrase){""};
    case VALUE_NUMBER:
        if (bytes.size == 3) { // Only a version has three bytes, unless the file ends there.
            return phrase_of("%u.%u.%u", bytes.data[0], bytes.data[1], bytes.data[2]);
        }
        return bytes.size <= 8 ? phrase_count(tw_bytes_u64(bytes, 0)) : phrase_hex(bytes, 12);
    case VALUE_REAL:
        if (word) {
            return phrase_of("%.7g", bytes.size == 4 ? (double)tw_bytes_f32(bytes, 0) : tw_bytes_f64(bytes, 0));
        }
        break;
    case VALUE_TEXT:
        return kind == SPAN_OPAQUE ? (phrase){""} : text_value(bytes);
    case VALUE_FLOATS:
        return bytes.size == 4 ? phrase_of("%.7g", (double)tw_bytes_f32(bytes, 0))
                               : phrase_counted(bytes.size / sizeof(float), "float");
    case VALUE_SHORTS:
        return list_value(bytes, 2);
    case VALUE_WORDS:
        return list_value(bytes, 4);
    case VALUE_HEX:
        break;
    }
    return phrase_hex(bytes, 12);
}
