// A bank's bytes by what they are for, from the reader's spans.
#ifndef TW_CLI_BANK_BUDGET_H
#define TW_CLI_BANK_BUDGET_H

#include <tonewright/common.h>

/// Start it as zero, and pass it with add_to_budget().
typedef struct budget {
    struct {
        char name[32];
        uint64_t bytes;
    } rows[16];
    size_t count;
} budget;

void add_to_budget(void *context, const tw_span *span);

#endif
