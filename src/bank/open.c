// The public openers.
#include "bank/file.h"
#include "bank/parser.h"
#include "base/options.h"

#include <inttypes.h>
#include <stdlib.h>

/// Finds the sections of a broken chain, for its spans. What else is wrong follows from the break, and goes untold.
static void salvage(tw_bank_parser *parser)
{
    tw_error untold;
    tw_bank_parser silent = {.bank = parser->bank, .error = &untold};
    if (tw_bank_salvage_container(&silent)) {
        tw_bank_read_sections(&silent, tw_bank_read_settings(&silent));
    }
    if (silent.status == TW_ERR_NO_MEMORY) {
        parser->status = TW_FAIL_MEMORY(parser->error);
    }
}

/// What looks like damage may be what is right in a later version.
static tw_status blame_the_version(tw_status status, uint32_t version, tw_error *error)
{
    if ((status != TW_ERR_DAMAGED && status != TW_ERR_INVALID) || version <= TW_BANK_KNOWN_VERSION) {
        return status;
    }
    const tw_error cause = *error;
    return TW_FAIL_AT(error, TW_ERR_UNSUPPORTED, TW_NO_CODE, cause.offset,
                      "the format version %" PRIu32 " is too new, and the bank does not read as version %d (%s)",
                      version, TW_BANK_KNOWN_VERSION, cause.message);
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
        if (options->verify && !parser.stopped) {
            tw_bank_check_values(&parser);
        }
        // After a failure they would mostly report its consequences.
        if (options->verify && parser.status == TW_OK) {
            tw_bank_check_expectations(&parser);
        }
    } else if (options->on_span != NULL && !parser.stopped) {
        salvage(&parser);
    }
    if (options->on_span != NULL) {
        tw_bank_report_spans(bank,
                             &(tw_spans){options->on_span, options->context, bank->file.size, .file = bank->file.data});
    }
    return blame_the_version(parser.status, bank->info.version, error);
}

static tw_status fill(tw_bank *bank, const char *path, tw_bytes data, const tw_bank_options *given, tw_error *error)
{
    tw_bank_options options = TW_BANK_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&options, sizeof options, given, error));
    tw_bank_file file;
    const tw_status status = tw_bank_file_load(path, data, options.copy, &file, error);
    bank->contents = file.contents;
    bank->file = file.nofs;
    bank->info.packaged = file.packaged;
    TW_TRY(status);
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
    const tw_status status = fill(bank, path, data, options, error);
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
        tw_file_release(&bank->contents);
        tw_arena_free(bank->arena);
        free(bank);
    }
}

const tw_bank_info *tw_bank_get_info(const tw_bank *bank)
{
    return bank != NULL ? &bank->info : NULL;
}
