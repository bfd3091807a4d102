// A bank's records, values and settings in a few words.
#ifndef TW_CLI_REPORT_BANK_TEXT_H
#define TW_CLI_REPORT_BANK_TEXT_H

#include "cli/report/phrase.h"

static inline bool bank_record_is(const tw_bank_record *record, const char *prefix)
{
    return strncmp(record->name, prefix, strlen(prefix)) == 0;
}

/// "64 × 144 int16", "(3, 1, 1, 1, 1)", or "".
phrase bank_record_contents(const tw_bank_record *record);

/// Text as it is, and other bytes by their count alone.
phrase bank_value_text(tw_blob value);
phrase bank_setting_values(const tw_bank_setting *setting);

#endif
