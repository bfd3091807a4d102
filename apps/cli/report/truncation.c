#include "cli/report/truncation.h"

#include <stdlib.h>

/// Finding the tensors that are missing takes a copy of the size that the file should have.
enum { LARGEST_COPY = 64 << 20 };

/// What the spans of the whole file say of the part that has the cut, and of those after it.
typedef struct survey {
    uint64_t last_offset, cut_at; ///< Of the last part that the file has, and of the file's end.
    uint64_t last_size;           ///< That the part should have.
    size_t tensors_after;
    size_t previous; ///< The number of the last span that was counted.
} survey;

static void take_span(void *context, const tw_span *span)
{
    survey *found = context;
    if (span->offset == found->last_offset) {
        found->last_size = span->size; // The innermost comes last.
    }
    if (span->offset >= found->cut_at) {
        // A span's first part takes its place in the count, which leaves only those without parts.
        found->tensors_after += found->tensors_after == 0 || span->parent != found->previous;
        found->previous = span->number;
    }
}

/// A reader's spans stop at the end of the file, so this gives it a copy that is filled up with zeros.
static tw_status survey_whole_file(const report_source *source, survey *found)
{
    const size_t size = source->file.size + (size_t)source->missing;
    uint8_t *copy = calloc(size, 1);
    if (copy == NULL) {
        return TW_ERR_NO_MEMORY;
    }
    memcpy(copy, source->file.data, source->file.size);
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.on_span = take_span;
    options.context = found;
    tw_model *model = NULL;
    const tw_status status = tw_model_load_memory(copy, size, &options, &model, NULL);
    tw_model_free(model);
    free(copy);
    return status;
}

tw_status truncation_mark(report_source *source, tw_error *error)
{
    if (source->missing == 0) {
        return TW_OK;
    }
    span_tree_mark(&source->spans, MARK_FAULT, source->file.size - 1, 1, NULL, NULL);
    span_node *last = source->spans.root;
    while (last->last != NULL) {
        last = last->last;
    }
    survey found = {.last_offset = last->offset, .cut_at = source->file.size};
    const bool in_weights = !source->options.is_bank && last->kind == SPAN_WEIGHTS;
    if (in_weights && source->file.size + source->missing <= LARGEST_COPY &&
        survey_whole_file(source, &found) == TW_ERR_NO_MEMORY) {
        return TW_FAIL_MEMORY(error);
    }
    phrase note = phrase_of("The file ends here");
    if (found.last_size > last->size) {
        note = phrase_of("Cut off after %s of its %s", phrase_count(last->size).text,
                         phrase_counted(found.last_size, "byte").text);
    }
    if (found.tensors_after > 0) {
        phrase_append(&note, "; ",
                      phrase_of("%s missing", phrase_counted(found.tensors_after, "later tensor").text).text);
    }
    last->note = span_tree_keep_text(&source->spans, note.text);
    return TW_OK;
}
