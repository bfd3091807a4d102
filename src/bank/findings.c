#include "bank/bank.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_FINDINGS_PER_CHECK = 20 };

static void record(tw_bank_parser *parser, const tw_error *found)
{
    if (found->status != TW_OK && parser->status == TW_OK) {
        parser->status = found->status;
        *parser->error = *found;
    }
    if (parser->warnings.function != NULL && (parser->verify || found->status == TW_OK)) {
        parser->warnings.function(parser->warnings.context, found);
    }
}

void tw_bank_find(tw_bank_parser *parser, tw_status status, int check, uint64_t offset, const char *format, ...)
{
    if (!parser->verify && status == TW_OK) {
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

void *tw_bank_take(tw_bank_parser *parser, size_t count, size_t item_size, size_t limit, const char *what)
{
    void *taken = count <= limit ? tw_arena_take(&parser->bank->arena, count, item_size) : NULL;
    if (taken == NULL) {
        tw_error found;
        if (count > limit) {
            tw_error_set(&found, TW_ERR_LIMIT, TW_NO_CODE, TW_NO_OFFSET, "the bank has %zu %s, above the limit of %zu",
                         count, what, limit);
        } else {
            tw_error_set(&found, TW_ERR_NO_MEMORY, TW_NO_CODE, TW_NO_OFFSET, "out of memory");
        }
        record(parser, &found);
    }
    return taken;
}

void *tw_bank_take_strings(tw_bank_parser *parser, size_t count, size_t item_size)
{
    const bool fits = count <= TW_BANK_MAX_STRINGS - parser->strings;
    void *taken = tw_bank_take(parser, fits ? count : count + parser->strings, item_size, TW_BANK_MAX_STRINGS,
                               "strings and numbers");
    parser->strings += fits ? count : 0;
    return taken;
}
