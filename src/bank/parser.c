#include "bank/parser.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_FINDINGS_PER_CHECK = 20 };

static void record(tw_bank_parser *parser, const tw_error *found)
{
    // A lack of memory outranks an earlier fault, as the findings and the spans are then incomplete.
    if (found->status == TW_ERR_NO_MEMORY || (found->status != TW_OK && parser->status == TW_OK)) {
        parser->status = found->status;
        *parser->error = *found;
    }
    if (parser->warnings.function != NULL && (parser->verify || found->status == TW_OK)) {
        parser->warnings.function(parser->warnings.context, found);
    }
}

void tw_bank_find(tw_bank_parser *parser, tw_status status, int check, uint64_t offset, const char *format, ...)
{
    if (parser->stopped || (!parser->verify && status == TW_OK)) {
        return;
    }
    const tw_status severity = !parser->verify && status == TW_ERR_UNSUPPORTED ? TW_OK : status;
    const bool first_failure = severity != TW_OK && parser->status == TW_OK;
    if (++parser->findings[check] > MOST_FINDINGS_PER_CHECK && !first_failure) {
        return;
    }
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tw_error found;
    tw_error_set(&found, severity, TW_NO_CODE,
                 (int64_t)(offset < parser->bank->file.size ? offset : parser->bank->file.size), "check %d: %s%s",
                 check, text,
                 parser->findings[check] == MOST_FINDINGS_PER_CHECK ? " (any more like it are not listed)" : "");
    record(parser, &found);
}

bool tw_bank_allows(tw_bank_parser *parser, size_t count, size_t limit, const char *what)
{
    if (!parser->stopped && count > limit) {
        tw_error found;
        tw_error_set(&found, TW_ERR_LIMIT, TW_NO_CODE, TW_NO_OFFSET, "the bank has more than the limit of %zu %s",
                     limit, what);
        record(parser, &found);
        parser->stopped = true;
    }
    return !parser->stopped;
}

bool tw_bank_allows_text(tw_bank_parser *parser, size_t bytes)
{
    parser->text_bytes += bytes;
    return tw_bank_allows(parser, parser->text_bytes, TW_BANK_MAX_TEXT_BYTES, "bytes of text");
}

void *tw_bank_take(tw_bank_parser *parser, size_t count, size_t item_size)
{
    void *taken = parser->stopped ? NULL : tw_arena_take(&parser->bank->arena, count, item_size);
    if (taken == NULL && !parser->stopped) {
        tw_error found;
        (void)TW_FAIL_MEMORY(&found);
        record(parser, &found);
        parser->stopped = true;
    }
    return taken;
}

void *tw_bank_take_values(tw_bank_parser *parser, size_t count, size_t item_size)
{
    parser->values += count;
    tw_bank_allows(parser, parser->values, TW_BANK_MAX_VALUES, "strings and numbers");
    return tw_bank_take(parser, count, item_size);
}
