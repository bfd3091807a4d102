// Annotating a bank's byte spans with names, values and differences.
#ifndef TW_CLI_REPORT_BANK_MARKS_H
#define TW_CLI_REPORT_BANK_MARKS_H

#include "cli/report/source.h"

/// Names and colours the records of the per-voice arrays. It comes before grouping, which keeps them in view.
void bank_mark_voice(report_source *source);

/// Gives sections their roles, records their shapes, and properties and settings their values.
void bank_annotate(report_source *source);

/// Marks in each bank's spans what tw_bank_diff() finds, and how the header, the index and the sections' keys differ.
void bank_mark_differences(report_source *a, report_source *b);

#endif
