#include "cli/report/source.h"

#include "base/numbers.h"
#include "cli/report/bank_marks.h"
#include "cli/report/model_notes.h"
#include "cli/report/truncation.h"

#include <stdlib.h>

static void take_finding(void *context, const tw_error *finding)
{
    report_source *source = context;
    const bool first_fault = finding->status != TW_OK && source->fault_count++ == 0;
    if (source->finding_count < SOURCE_MOST_FINDINGS || first_fault) {
        source->findings[tw_min(source->finding_count, SOURCE_MOST_FINDINGS - 1)] = *finding;
    }
    source->finding_count++;
    if (source->options.on_finding != NULL) {
        source->options.on_finding(source->options.context, finding);
    }
}

/// What is merely unsupported fails `verify`, but the bank opens and is not damaged.
static void take_bank_finding(void *context, const tw_error *finding)
{
    tw_error softened = *finding;
    softened.status = finding->status == TW_ERR_UNSUPPORTED ? TW_OK : finding->status;
    take_finding(context, &softened);
}

static void take_span(void *context, const tw_span *span)
{
    report_source *source = context;
    if (span->missing > 0) {
        source->missing = span->missing;
        source->may_miss_more = span->may_miss_more;
        return;
    }
    // A pipe gives its bytes only once, so they are kept from the span of the whole file.
    if (span->number == 0 && !source->options.is_bank) {
        tw_buffer_bytes(&source->model_file, span->data, (size_t)span->size);
        source->file = tw_buffer_view(&source->model_file);
        source->spans.out_of_memory = source->model_file.failed;
    }
    span_tree_add(&source->spans, span);
}

/// Forgives the failure to open a file, if there is a part of it to draw.
static tw_status unless_drawable(const report_source *source, tw_status failure, tw_error *error)
{
    if (source->spans.out_of_memory) {
        return TW_FAIL_MEMORY(error);
    }
    const bool has_parts = source->spans.root != NULL && source->spans.root->first != NULL;
    return has_parts && failure != TW_ERR_NO_MEMORY && failure != TW_ERR_UNKNOWN_FORMAT ? TW_OK : failure;
}

static tw_status measure(report_source *source, tw_error *error)
{
    const tw_warnings warnings = {take_finding, source};
    const tw_status status =
        measure_model(source->model, source->options.quality, MEASURE_USUAL_WORK, &warnings, &source->sound, error);
    if (status == TW_ERR_NO_MEMORY) {
        return status;
    }
    source->measured = status == TW_OK;
    if (!source->measured) {
        tw_warn(&warnings, TW_NO_OFFSET, "the model was not measured: %s", error->message);
    }
    return TW_OK;
}

/// A fault in the model's meaning has no offset, but belongs to its weights or to its description.
static void mark_unplaced_fault(report_source *source, const tw_error *fault)
{
    const bool in_weights = strcmp(fault->path, "weights") == 0;
    for (span_node *part = source->spans.root->first; part != NULL; part = part->next) {
        const bool describes = strcmp(part->name, "json") == 0 || strcmp(part->name, "model") == 0;
        if (in_weights ? strcmp(part->name, "weights") == 0 : describes) {
            source->spans.root->marks |= MARK_FAULT;
            part->marks |= MARK_FAULT;
        }
    }
}

static tw_status open_model(report_source *source, tw_error *error)
{
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.on_warning = take_finding;
    options.on_span = take_span;
    options.context = source;
    const tw_status status = tw_model_load_file(source->path, &options, &source->model, error);
    if (status == TW_OK) {
        TW_TRY(model_facts_gather(source->model, source->options.quality, &source->facts, error));
        return measure(source, error);
    }
    TW_TRY(unless_drawable(source, status, error));
    take_finding(source, error);
    if (error->offset < 0) {
        mark_unplaced_fault(source, error);
    }
    return TW_OK;
}

static tw_status open_bank(report_source *source, tw_error *error)
{
    // Loading it here keeps the bytes of a bank that fails to open at hand.
    TW_TRY(tw_bank_bytes_load(source->path, &source->bank_file, error));
    source->file = blob_bytes(source->bank_file->file);
    source->packaged = source->bank_file->packaged;
    tw_bank_options options = TW_BANK_OPTIONS_INIT;
    options.on_span = take_span;
    options.context = source;
    const tw_status status = tw_bank_open_memory(source->file.data, source->file.size, &options, &source->bank, error);
    TW_TRY(unless_drawable(source, status, error));
    if (source->bank != NULL) {
        report_count_clipping(source->bank, source->clipping);
    }
    // Verifying finds every fault, but gives no bank if there is one, so it is a pass of its own.
    options =
        (tw_bank_options){.size = sizeof options, .verify = true, .on_warning = take_bank_finding, .context = source};
    tw_bank *verified = NULL;
    const tw_status verdict = tw_bank_open_memory(source->file.data, source->file.size, &options, &verified, error);
    tw_bank_close(verified);
    return verdict == TW_ERR_NO_MEMORY ? verdict : TW_OK;
}

static tw_status finish_map(report_source *source, tw_error *error)
{
    span_tree *tree = &source->spans;
    if (tree->out_of_memory) {
        return TW_FAIL_MEMORY(error);
    }
    if (source->fault_count > 0) {
        span_tree_fill_gaps(tree);
    }
    TW_TRY(span_tree_check(tree, source->file.size, error));
    for (size_t i = 0; i < tw_min(source->finding_count, SOURCE_MOST_FINDINGS); i++) {
        const tw_error *finding = &source->findings[i];
        if (finding->status != TW_OK && finding->offset >= 0) {
            // A file that is cut off has its fault just past its last byte.
            span_tree_mark(tree, MARK_FAULT, tw_min((size_t)finding->offset, source->file.size - 1), 1, NULL, NULL);
        }
    }
    TW_TRY(truncation_mark(source, error));
    if (source->model != NULL) {
        TW_TRY(model_annotate(source, error));
    }
    if (source->bank != NULL) {
        bank_mark_voice(source);
    }
    span_tree_group(tree);
    if (source->bank != NULL) {
        bank_annotate(source);
    }
    return span_tree_check(tree, source->file.size, error);
}

tw_status report_open(const char *path, const report_options *options, report_source **source, tw_error *error)
{
    *source = calloc(1, sizeof **source);
    if (*source == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    (*source)->path = path;
    (*source)->options = *options;
    tw_status status = options->is_bank ? open_bank(*source, error) : open_model(*source, error);
    if (status == TW_OK) {
        status = finish_map(*source, error);
    }
    if (status != TW_OK) {
        report_close(*source);
        *source = NULL;
    }
    return status;
}

void report_close(report_source *source)
{
    if (source != NULL) {
        model_facts_free(&source->facts);
        tw_model_free(source->model);
        tw_bank_close(source->bank);
        span_tree_free(&source->spans);
        tw_buffer_free(&source->model_file);
        tw_bank_bytes_free(source->bank_file);
        free(source);
    }
}

bool report_has_faults(const report_source *source)
{
    return source->fault_count > 0;
}
