// The public openers.
#include "bank/bank.h"
#include "base/options.h"
#include "base/text.h"

#include <stdlib.h>

/// Finds the sections of a broken chain, for its spans. What else is wrong follows from the break, and goes untold.
static void salvage(tw_bank *bank)
{
    tw_error unused;
    tw_bank_parser silent = {.bank = bank, .error = &unused};
    if (tw_bank_salvage_container(&silent)) {
        tw_bank_read_sections(&silent, tw_bank_read_settings(&silent));
    }
}

static tw_status parse(tw_bank *bank, const tw_bank_options *options, tw_error *error)
{
    tw_bank_parser parser = {
        .bank = bank, .verify = options->verify, .warnings = {options->on_warning, options->context}, .error = error};
    bank->info.file = tw_blob_of(bank->file);
    bank->voice.bank = bank;
    if (tw_bank_read_container(&parser)) {
        tw_bank_read_sections(&parser, tw_bank_read_settings(&parser));
        tw_bank_read_dictionaries(&parser);
        tw_bank_find_voice(&parser);
        if (options->verify) {
            tw_bank_check_values(&parser);
        }
        // After a failure they would mostly report its consequences.
        if (options->verify && parser.status == TW_OK) {
            tw_bank_check_expectations(&parser);
        }
    } else if (options->on_span != NULL) {
        salvage(bank);
    }
    if (options->on_span != NULL) {
        tw_bank_report_spans(bank, &(tw_spans){options->on_span, options->context, bank->file.size, 0});
    }
    return parser.status;
}

static tw_status fill(tw_bank *bank, const char *path, const tw_bank_options *given, tw_error *error)
{
    tw_bank_options options = TW_BANK_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&options, sizeof options, given, error));
    if (path != NULL) {
        TW_TRY(tw_file_map(path, TW_BANK_MAX_BYTES, &bank->mapping, error));
        bank->file = (tw_bytes){bank->mapping.data, bank->mapping.size};
    }
    if (bank->file.size == 0) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "the file is empty");
    }
    if (bank->file.size > TW_BANK_MAX_BYTES) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the bank is larger than the limit of %d MiB", TW_BANK_MAX_BYTES >> 20);
    }
    if (tw_bytes_start_with(tw_text_trim_start(bank->file), "{")) {
        return TW_FAIL(
            error, TW_ERR_UNKNOWN_FORMAT,
            "this is JSON, not a voicebank; an editor's voice file is often named .nofs, but has no weights");
    }
    if (tw_bytes_start_with(bank->file, "\xFF\xFE") || tw_bytes_start_with(bank->file, "\xFE\xFF")) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT, "this is UTF-16 text; save an editor's voice file as UTF-8");
    }
    if (tw_bank_is_package(bank->file)) {
        tw_mapping package = bank->mapping;
        bank->mapping = (tw_mapping){0};
        const tw_status status = tw_bank_unpack(bank->file, &bank->mapping, error);
        tw_file_unmap(&package);
        TW_TRY(status);
        bank->file = (tw_bytes){bank->mapping.data, bank->mapping.size};
        bank->info.packaged = true;
    }
    return parse(bank, &options, error);
}

/// Opens `path`, or `data` if there is none.
static tw_status open_bank(const char *path, tw_bytes data, const tw_bank_options *options, tw_bank **result,
                           tw_error *error)
{
    if (result != NULL) {
        *result = NULL;
    }
    if (result == NULL || (path == NULL && data.data == NULL)) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the source and the place for the bank must not be NULL");
    }
    tw_bank *bank = calloc(1, sizeof *bank);
    if (bank == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    bank->file = data;
    const tw_status status = fill(bank, path, options, error);
    if (status == TW_OK) {
        *result = bank;
    } else {
        tw_bank_close(bank);
    }
    return status;
}

tw_status tw_bank_open_file(const char *path, const tw_bank_options *options, tw_bank **bank, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(open_bank(path, (tw_bytes){0}, options, bank, &found), &found, error);
}

tw_status tw_bank_open_memory(const void *data, size_t size, const tw_bank_options *options, tw_bank **bank,
                              tw_error *error)
{
    tw_error found;
    return tw_error_deliver(open_bank(NULL, (tw_bytes){data, size}, options, bank, &found), &found, error);
}

void tw_bank_close(tw_bank *bank)
{
    if (bank != NULL) {
        tw_file_unmap(&bank->mapping);
        tw_arena_free(bank->arena);
        free(bank);
    }
}

const tw_bank_info *tw_bank_get_info(const tw_bank *bank)
{
    return &bank->info;
}
