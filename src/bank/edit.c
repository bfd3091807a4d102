// A copy of a bank with some of its per-voice floats replaced. Every other byte is passed on as it is.
#include "bank/bank.h"
#include "base/buffer.h"
#include "base/options.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct patch {
    size_t offset;
    float *values;
    size_t count;
} patch;

typedef struct edit {
    tw_edit_options options;
    tw_warnings warnings;
    tw_arena arena;
    patch *patches;
    size_t count;
    tw_error *error;
} edit;

static tw_status check_backbone(const tw_bank *bank, const tw_voice *voice, tw_error *error)
{
    char digest[TW_DIGEST_TEXT_SIZE] = "";
    if (voice->bank == NULL && voice->backbone[0] != '\0') {
        tw_bank_digest(bank, TW_DIGEST_BACKBONE, digest);
    }
    if (voice->bank != NULL ? !tw_bank_same_backbone(bank, voice->bank)
                            : !tw_ascii_equal_ignoring_case(voice->backbone, digest)) {
        return TW_FAIL(error, TW_ERR_INVALID, "the voice to put in belongs to another backbone than this bank");
    }
    return TW_OK;
}

static tw_status add_patch(edit *changes, tw_blob name, size_t offset, const float *own, const float *given,
                           size_t count)
{
    float *values = tw_arena_take(&changes->arena, count, sizeof(float));
    if (values == NULL) {
        return TW_FAIL_MEMORY(changes->error);
    }
    const double amount = changes->options.amount;
    for (size_t i = 0; i < count; i++) {
        // Amounts of 0 and 1 copy the exact bits, -0 included.
        const float end = amount == 1 ? given[i] : own[i];
        values[i] =
            amount == 1 || amount == 0 ? end : (float)((1 - amount) * (double)own[i] + amount * (double)given[i]);
        if (!isfinite(values[i]) || !isfinite(given[i])) {
            return TW_FAIL(changes->error, TW_ERR_INVALID, "%s \"%.*s\" has %s that is not finite",
                           isfinite(given[i]) ? "this bank's" : "the other voice's", TW_BLOB_ARGUMENTS(name),
                           count == 1 ? "a scalar" : "a value");
        }
    }
    changes->patches[changes->count++] = (patch){offset, values, count};
    return TW_OK;
}

static tw_status plan_array(edit *changes, const tw_array *own, const tw_array *given)
{
    const tw_blob name = own->view.name;
    if (given == NULL) {
        tw_warn(&changes->warnings, TW_NO_OFFSET, "the other voice has no \"%.*s\", so this bank's own is kept",
                TW_BLOB_ARGUMENTS(name));
        return TW_OK;
    }
    if (given->view.count != own->view.count) {
        return TW_FAIL(changes->error, TW_ERR_INVALID,
                       "the other voice's \"%.*s\" has %zu floats, but this bank's has %zu",
                       TW_BLOB_ARGUMENTS(given->view.name), given->view.count, own->view.count);
    }
    TW_TRY(add_patch(changes, name, own->offset, own->view.values, given->view.values, own->view.count));
    if (own->has_scalar && given->has_scalar) {
        TW_TRY(add_patch(changes, name, own->view.scalar_offset, &own->view.scalar, &given->view.scalar, 1));
    }
    return TW_OK;
}

static tw_status find_style(const tw_voice *voice, const char *whose, const char *name, const tw_array **style,
                            tw_error *error)
{
    if (name == NULL) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "a pair of styles needs both names");
    }
    *style = tw_voice_find(voice, TW_VOICE_STYLES, tw_blob_text(name));
    if (*style != NULL) {
        return TW_OK;
    }
    char known[160] = "";
    for (const tw_array *array = voice->arrays; array < voice->arrays + voice->count; array++) {
        if (array->view.part == TW_VOICE_STYLES) {
            snprintf(known + strlen(known), sizeof known - strlen(known), "%s%.*s", known[0] != '\0' ? ", " : "",
                     TW_BLOB_ARGUMENTS(array->view.name));
        }
    }
    return TW_FAIL(error, TW_ERR_INVALID, "%s has no style \"%.60s\"; it has %s", whose, name,
                   known[0] != '\0' ? known : "none");
}

/// Marks the arrays of both sides that the pairs have taken.
static tw_status plan_pairs(edit *changes, const tw_voice *own, const tw_voice *voice, bool *own_paired,
                            bool *given_paired)
{
    for (size_t i = 0; i < changes->options.style_pair_count; i++) {
        const tw_style_pair *pair = &changes->options.style_pairs[i];
        const tw_array *ours = NULL;
        const tw_array *theirs = NULL;
        TW_TRY(find_style(voice, "the other voice", pair->theirs, &theirs, changes->error));
        TW_TRY(find_style(own, "this bank", pair->ours, &ours, changes->error));
        if (own_paired[ours - own->arrays]) {
            return TW_FAIL(changes->error, TW_ERR_ARGUMENT, "two styles cannot both go into \"%.60s\"", pair->ours);
        }
        own_paired[ours - own->arrays] = true;
        given_paired[theirs - voice->arrays] = true;
        TW_TRY(plan_array(changes, ours, theirs));
    }
    return TW_OK;
}

static tw_status plan(edit *changes, const tw_voice *own, const tw_voice *voice)
{
    changes->patches = tw_arena_take(&changes->arena, 2 * own->count, sizeof(patch));
    bool *own_paired = tw_arena_take(&changes->arena, own->count, sizeof(bool));
    bool *given_paired = tw_arena_take(&changes->arena, voice->count, sizeof(bool));
    if (changes->patches == NULL || own_paired == NULL || given_paired == NULL) {
        return TW_FAIL_MEMORY(changes->error);
    }
    TW_TRY(plan_pairs(changes, own, voice, own_paired, given_paired));
    const unsigned parts = changes->options.parts;
    for (size_t i = 0; i < own->count; i++) {
        if ((parts & (unsigned)own->arrays[i].view.part) != 0 && !own_paired[i]) {
            TW_TRY(plan_array(changes, &own->arrays[i], tw_voice_counterpart(own, i, voice)));
        }
    }
    for (size_t i = 0; i < voice->count; i++) {
        const tw_voice_array *given = &voice->arrays[i].view;
        if ((parts & (unsigned)given->part) != 0 && !given_paired[i] && tw_voice_counterpart(voice, i, own) == NULL) {
            tw_warn(&changes->warnings, TW_NO_OFFSET, "this bank has no \"%.*s\", and an edit cannot add one",
                    TW_BLOB_ARGUMENTS(given->name));
        }
    }
    return changes->count > 0 ? TW_OK
                              : TW_FAIL(changes->error, TW_ERR_INVALID,
                                        "this bank and the other voice share none of the chosen parts");
}

static int by_offset(const void *a, const void *b)
{
    const size_t first = ((const patch *)a)->offset;
    const size_t second = ((const patch *)b)->offset;
    return (first > second) - (first < second);
}

static tw_status write_patched(edit *changes, tw_bytes file, tw_write_fn write, void *destination)
{
    qsort(changes->patches, changes->count, sizeof(patch), by_offset);
    for (size_t i = 1; i < changes->count; i++) {
        if (changes->patches[i].offset == changes->patches[i - 1].offset) {
            return TW_FAIL(changes->error, TW_ERR_INVALID,
                           "two of the bank's arrays are the same bytes, so it cannot be edited");
        }
    }
    size_t done = 0;
    for (const patch *next = changes->patches; next < changes->patches + changes->count; next++) {
        TW_TRY(tw_write_bytes(tw_bytes_slice(file, done, next->offset - done), write, destination, changes->error));
        tw_buffer floats = {0};
        tw_buffer_floats(&floats, next->values, next->count);
        const tw_status status = tw_buffer_deliver(&floats, write, destination, changes->error);
        tw_buffer_free(&floats);
        TW_TRY(status);
        done = next->offset + next->count * sizeof(float);
    }
    return tw_write_bytes(tw_bytes_from(file, done), write, destination, changes->error);
}

static tw_status write_edited(edit *changes, const tw_bank *bank, const tw_voice *voice, const tw_edit_options *given,
                              tw_write_fn write, void *destination)
{
    tw_edit_options *options = &changes->options;
    TW_TRY(tw_options_merge(options, sizeof *options, given, changes->error));
    const bool has_work = options->style_pair_count > 0 ? options->style_pairs != NULL : options->parts != 0;
    if (bank == NULL || voice == NULL || write == NULL || !has_work || options->parts > TW_VOICE_ALL ||
        !(options->amount >= 0 && options->amount <= 1)) {
        return TW_FAIL(changes->error, TW_ERR_ARGUMENT,
                       "an edit needs a bank, a voice, some parts, and an amount from 0 to 1");
    }
    if (bank->voice.count == 0 || voice->count == 0) {
        return TW_FAIL(changes->error, TW_ERR_INVALID, "%s bank has no per-voice arrays",
                       voice->count == 0 ? "the other" : "this");
    }
    changes->warnings = (tw_warnings){options->on_warning, options->context};
    TW_TRY(check_backbone(bank, voice, changes->error));
    TW_TRY(plan(changes, &bank->voice, voice));
    return write_patched(changes, bank->file, write, destination);
}

tw_status tw_bank_write_edited(const tw_bank *bank, const tw_voice *voice, const tw_edit_options *options,
                               tw_write_fn write, void *destination, tw_error *error)
{
    tw_error found;
    edit changes = {.options = TW_EDIT_OPTIONS_INIT, .error = &found};
    const tw_status status = write_edited(&changes, bank, voice, options, write, destination);
    tw_arena_free(changes.arena);
    return tw_error_deliver(status, &found, error);
}
