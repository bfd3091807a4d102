// The byte budget: how many of a bank's bytes serve each purpose, summed from the spans that the reader reports.
#ifndef TW_CLI_BANK_BUDGET_H
#define TW_CLI_BANK_BUDGET_H

#include <tonewright/common.h>

/// Zero-initialise it, then pass it as the context of add_to_budget().
typedef struct budget {
    struct {
        char name[32];
        uint64_t bytes;
    } rows[16];
    size_t count;
} budget;

void add_to_budget(void *context, const tw_span *span);

#endif
