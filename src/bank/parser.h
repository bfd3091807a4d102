// The steps that open a bank, and how they tell of faults and keep within the limits.
#ifndef TW_BANK_PARSER_H
#define TW_BANK_PARSER_H

#include "bank/bank.h"
#include "bank/limits.h"
#include "base/error.h"
#include "base/spans.h"

enum { TW_CHECKS = 25 };

/// Parsing goes on past a fault where it can, so that verifying finds them all. `status` is that of the first.
typedef struct tw_bank_parser {
    tw_bank *bank;
    bool verify;
    tw_warnings warnings;
    size_t findings[TW_CHECKS + 1];
    size_t values, text_bytes; ///< So far, against their limits.
    bool stopped;              ///< Set by a limit or a lack of memory. Nothing more is then allocated or reported.
    tw_status status;
    tw_error *error;
} tw_bank_parser;

/// Records that a numbered check is not met. TW_OK makes it an unmet expectation, and TW_ERR_UNSUPPORTED a failure only
/// when verifying.
void tw_bank_find(tw_bank_parser *parser, tw_status status, int check, uint64_t offset, const char *format, ...)
    TW_PRINTF(5);

// Each of these four stops the parser if it fails.

/// Whether `count` of `what` is within `limit`.
bool tw_bank_allows(tw_bank_parser *parser, size_t count, size_t limit, const char *what);
bool tw_bank_allows_text(tw_bank_parser *parser, size_t bytes);

/// These return zeroed items from the bank's arena, or NULL.
void *tw_bank_take(tw_bank_parser *parser, size_t count, size_t item_size);
void *tw_bank_take_values(tw_bank_parser *parser, size_t count, size_t item_size);

// The steps, in order. Those that return anything say whether they got to the end.
bool tw_bank_read_container(tw_bank_parser *parser);
bool tw_bank_read_index(tw_bank_parser *parser);
bool tw_bank_read_settings(tw_bank_parser *parser);
void tw_bank_read_sections(tw_bank_parser *parser, bool settings_whole);
void tw_bank_read_payloads(tw_bank_parser *parser, tw_section *section);
void tw_bank_read_dictionaries(tw_bank_parser *parser);
void tw_bank_find_voice(tw_bank_parser *parser);
void tw_bank_check_values(tw_bank_parser *parser);
void tw_bank_check_expectations(tw_bank_parser *parser);
void tw_bank_report_spans(const tw_bank *bank, tw_spans *spans);

/// After tw_bank_read_container() has failed, takes what there is of the chain, so that its spans can be reported.
/// Returns whether the later steps can run.
bool tw_bank_salvage_container(tw_bank_parser *parser);

/// Reads a count and that many strings from `*rest`, which it advances. Returns false if they do not fit.
bool tw_bank_read_table(tw_bank_parser *parser, tw_bytes *rest, const tw_blob **strings, size_t *count);

#endif
