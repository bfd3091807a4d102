// Putting what an open bank knows onto its spans.
#ifndef TW_REPORT_BANK_MARKS_H
#define TW_REPORT_BANK_MARKS_H

#include "report/source.h"

/// Names and colours the records of the per-voice arrays. It comes before grouping, which keeps them in view.
void bank_mark_voice(report_source *source);

/// Gives sections their roles, records their shapes, and properties and settings their values.
void bank_annotate(report_source *source);

/// Marks in each bank's spans what tw_bank_diff() finds.
void bank_mark_differences(report_source *a, report_source *b);

/// "64 × 144 int16", "(3, 1, 1, 1, 1)", or "".
phrase bank_record_contents(const tw_bank_record *record);

/// Text as it is, and other bytes by their count alone.
phrase bank_value_text(tw_blob value);
phrase bank_setting_values(const tw_bank_setting *setting);

#endif
