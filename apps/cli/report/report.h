// Drawing models or voicebanks as one self-contained web page. This is all that the command sees of the report.
// Numbers are formatted by printf(), so LC_NUMERIC must stay "C".
#ifndef TW_CLI_REPORT_REPORT_H
#define TW_CLI_REPORT_REPORT_H

#include <tonewright/bank.h>
#include <tonewright/common.h>

/// There is a colour and a dash pattern for each model.
enum { REPORT_MOST_MODELS = 8, REPORT_MOST_BANKS = 2 };

/// A file that has been read, mapped and measured.
typedef struct report_source report_source;

typedef struct report_options {
    bool is_bank;
    double quality;           ///< Picks the submodel or width that is measured and drawn.
    tw_warning_fn on_finding; ///< Called for each warning and fault. It may be NULL.
    void *context;
} report_options;

/// Succeeds for a damaged file too, if there is a part of it to draw. It keeps `path`. On failure `*source` is NULL.
tw_status report_open(const char *path, const report_options *options, report_source **source, tw_error *error);

/// NULL is allowed.
void report_close(report_source *source);

bool report_has_faults(const report_source *source);

/// Passes the page to `write`, whole or not at all. The sources are all models or all banks, within the limits above.
/// Two banks are marked with their differences.
tw_status report_write(report_source *const *sources, size_t count, tw_write_fn write, void *destination,
                       tw_error *error);

/// The same for the page of a whole collection, which fails if no model of it was measured.
struct survey;
tw_status report_write_collection(const struct survey *all, tw_write_fn write, void *destination, tw_error *error);

/// Counts over quantised tensors. `rows_reaching[reading][level]` is the rows whose largest magnitude is at least
/// 32767, 30000 and 16384, for TW_READING_COLUMNS and TW_READING_REFERENCE.
typedef struct report_clipping {
    uint64_t tensors, rows, elements, at_minus_32768, at_plus_32767;
    uint64_t rows_reaching[2][3];
} report_clipping;

/// The counts of each section, then of all four.
void report_count_clipping(const tw_bank *bank, report_clipping counts[TW_SECTIONS + 1]);

#endif
