#include "support/spans.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

typedef struct cover {
    uint64_t start, end;
    uint64_t next; ///< Where its next child must start.
} cover;

void record_span(void *context, const tw_span *span)
{
    span_log *log = context;
    assert_int_equal(span->number, log->count++);
    assert_true(strlen(span->name) > 0);
    collect_bytes(&log->covers, &(cover){span->offset, span->offset + span->size, span->offset}, sizeof(cover));
    collect_bytes(&log->names, span->name, strlen(span->name));
    collect_bytes(&log->names, " ", 1);
    if (span->number == 0) {
        assert_int_equal(span->offset, 0);
        assert_int_equal(span->parent, 0);
        return;
    }
    assert_true(span->parent < span->number);
    cover *parent = (cover *)log->covers.data + span->parent;
    assert_int_equal(span->offset, parent->next);
    parent->next += span->size;
}

char *assert_log_tiles(span_log log, size_t file_size)
{
    const cover *covers = (const cover *)log.covers.data;
    assert_true(log.count > 1);
    for (size_t i = 0; i < log.count; i++) {
        assert_true(covers[i].next == covers[i].end || (i > 0 && covers[i].next == covers[i].start));
        assert_true(i > 0 || covers[i].end == file_size);
    }
    free(log.covers.data);
    return (char *)log.names.data;
}

char *assert_spans_tile(written file)
{
    span_log log = {0};
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.on_span = record_span;
    options.context = &log;
    tw_model *model = NULL;
    assert_int_equal(tw_model_load_memory(file.data, file.size, &options, &model, NULL), TW_OK);
    tw_model_free(model);
    return assert_log_tiles(log, file.size);
}
