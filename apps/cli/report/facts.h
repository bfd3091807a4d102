// A table of named facts, with a column for each file.
#ifndef TW_CLI_REPORT_FACTS_H
#define TW_CLI_REPORT_FACTS_H

#include "cli/report/views.h"

typedef struct fact {
    const char *name;
    phrase value; ///< Empty if unknown. A fact that no file has is left out.
} fact;

enum { MOST_FACTS = 24 };

/// Every source gives the same names in the same order, and the unused ones are NULL.
typedef struct fact_sheet {
    fact facts[MOST_FACTS];
} fact_sheet;

void facts_draw(tw_buffer *page, const source_list *sources, fact_sheet (*sheet_of)(const report_source *));

#endif
