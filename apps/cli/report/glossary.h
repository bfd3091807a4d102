// What the readers' span names mean: how each is coloured, how its value is shown, and a line that explains it.
#ifndef TW_CLI_REPORT_GLOSSARY_H
#define TW_CLI_REPORT_GLOSSARY_H

#include "cli/report/phrase.h"

/// byte_map.js and page.css have these in the same order.
typedef enum span_kind {
    SPAN_STRUCTURE,
    SPAN_TEXT,
    SPAN_WEIGHTS,
    SPAN_VOICE,
    SPAN_OPAQUE,
    SPAN_PADDING,
    SPAN_UNPARSED,
    SPAN_MIXED,    ///< Becomes the kind of its largest part.
    SPAN_AS_PARENT ///< Only in the glossary.
} span_kind;

typedef enum value_form {
    VALUE_NONE,
    VALUE_NUMBER,
    VALUE_REAL,
    VALUE_HEX,
    VALUE_TEXT,
    VALUE_FLOATS,
    VALUE_SHORTS,
    VALUE_WORDS
} value_form;

typedef struct term {
    const char *name;
    span_kind kind;
    value_form form;
    const char *meaning;
    const char *plural; ///< Only for what comes in long runs.
} term;

extern const term glossary[];
extern const size_t glossary_size;

/// Looks up a name without its number or key: "record 7 prim4" is a "record". Any name has a term.
const term *glossary_find(const char *name, span_kind parent_kind);

/// The value of a span that has no parts, or "".
phrase glossary_value(const term *of, span_kind kind, tw_bytes bytes);

#endif
