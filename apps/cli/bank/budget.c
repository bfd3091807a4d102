#include "cli/bank/budget.h"

#include <stdio.h>
#include <string.h>

void add_to_budget(void *context, const tw_span *span)
{
    budget *total = context;
    if (span->number == 0 || span->parent != 0) {
        return;
    }
    char name[sizeof total->rows[0].name];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(span->name, ":"), span->name); // A property's key follows a colon.
    size_t row = 0;
    while (row < total->count && strcmp(total->rows[row].name, name) != 0) {
        row++;
    }
    if (row < sizeof total->rows / sizeof total->rows[0]) {
        total->count += row == total->count;
        memcpy(total->rows[row].name, name, sizeof name);
        total->rows[row].bytes += span->size;
    }
}
