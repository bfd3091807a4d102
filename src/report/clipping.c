#include "report/report.h"

static void add_clipping_counts(tw_clipping *total, const tw_clipping *part)
{
    total->tensors += part->tensors;
    total->rows += part->rows;
    total->elements += part->elements;
    total->at_minus_32768 += part->at_minus_32768;
    total->at_plus_32767 += part->at_plus_32767;
    for (size_t reading = 0; reading < 2; reading++) {
        for (size_t level = 0; level < 3; level++) {
            total->rows_reaching[reading][level] += part->rows_reaching[reading][level];
        }
    }
}

void report_count_clipping(const tw_bank *bank, tw_clipping counts[5])
{
    counts[4] = (tw_clipping){0};
    for (size_t section = 0; section < 4; section++) {
        counts[section] = (tw_clipping){0};
        const tw_bank_record *record = NULL;
        for (size_t i = 0; (record = tw_bank_record_at(bank, section, i)) != NULL; i++) {
            tw_bank_count_clipping(record, &counts[section]);
        }
        add_clipping_counts(&counts[4], &counts[section]);
    }
}
