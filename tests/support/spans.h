// Checking that the spans which a reader reports tile its file.
#ifndef TESTS_SUPPORT_SPANS_H
#define TESTS_SUPPORT_SPANS_H

#include "support/convert.h"

/// Start it as zeros.
typedef struct span_log {
    size_t count;
    written covers;
    written names; ///< Each followed by a space.
} span_log;

/// An `on_span` for a span_log. It fails the test unless each span starts where its elder sibling ends.
void record_span(void *context, const tw_span *span);

/// Fails unless the first span is the whole file, and the children of each cover it exactly. Returns the names, which
/// the caller frees, and frees the rest of the log.
char *assert_log_tiles(span_log log, size_t file_size);

/// Loads a model's file, and does the same with its spans.
char *assert_spans_tile(written file);

#endif
