// Reporting the byte spans that a reader understood.
#ifndef TW_BASE_SPANS_H
#define TW_BASE_SPANS_H

#include <tonewright/common.h>

typedef struct tw_spans {
    tw_span_fn function; ///< NULL if nobody is listening.
    void *context;
    uint64_t file_size;
    size_t count;
    const uint8_t *file;
    uint64_t needed_size; ///< A reader sets this once it knows how long the file should be.
    bool may_need_more;
} tw_spans;

enum { TW_WHOLE_FILE = 0 };

typedef struct tw_field {
    const char *name;
    size_t size;
} tw_field;

/// Reports the part of a span that is inside the file, if there is any, and returns its number.
static inline size_t tw_spans_add(tw_spans *spans, size_t parent, const char *name, uint64_t offset, uint64_t size)
{
    if (spans->function == NULL || size == 0 || offset >= spans->file_size) {
        return parent;
    }
    const uint64_t left = spans->file_size - offset;
    spans->function(spans->context, &(tw_span){name, offset, size < left ? size : left, spans->count, parent,
                                               spans->file + offset, 0, false});
    return spans->count++;
}

/// Reports the cut, if the file is shorter than its reader found that it should be. No span may follow.
static inline void tw_spans_finish(tw_spans *spans)
{
    if (spans->count > 0 && spans->needed_size > spans->file_size) {
        spans->function(spans->context, &(tw_span){"missing", spans->file_size, 0, spans->count++, TW_WHOLE_FILE,
                                                   spans->file + spans->file_size,
                                                   spans->needed_size - spans->file_size, spans->may_need_more});
    }
}

/// Reports a record and its fields, which follow one another up to one without a name.
static inline void tw_spans_add_record(tw_spans *spans, size_t parent, const char *name, uint64_t offset,
                                       const tw_field *fields)
{
    uint64_t size = 0;
    for (const tw_field *field = fields; field->name != NULL; field++) {
        size += field->size;
    }
    const size_t record = tw_spans_add(spans, parent, name, offset, size);
    for (const tw_field *field = fields; field->name != NULL; offset += field++->size) {
        tw_spans_add(spans, record, field->name, offset, field->size);
    }
}

#endif
