// One file, and all that is known of it before anything is drawn.
#ifndef TW_CLI_REPORT_SOURCE_H
#define TW_CLI_REPORT_SOURCE_H

#include "cli/report/measure.h"
#include "cli/report/model_facts.h"
#include "cli/report/report.h"
#include "cli/report/span_tree.h"

enum { SOURCE_MOST_FINDINGS = 24 };

struct report_source {
    const char *path;
    phrase label;    ///< What the page calls it: its name, without the folders unless another source has that name too.
    size_t position; ///< Among the sources of its page, which decides its colour.
    bool has_company;
    report_options options;
    tw_bytes file; ///< The `.nofs`, if it came in a package. One of the next two holds it.
    tw_buffer model_file;
    tw_bank_bytes *bank_file;
    bool packaged;
    span_tree spans;    ///< The root has no parts if the file is JSON.
    uint64_t missing;   ///< Bytes that a cut-off file lacks.
    bool may_miss_more; ///< The cut is too early to tell the file's whole size.

    tw_model *model; ///< Both are NULL if the file did not open.
    tw_bank *bank;
    model_facts facts;
    bool measured;
    measurements sound;
    report_clipping clipping[TW_SECTIONS + 1]; ///< Of each section of a bank, then of all four.

    tw_error findings[SOURCE_MOST_FINDINGS]; ///< The first ones. A fault has a status, and a warning has none.
    size_t finding_count, fault_count;       ///< Of all.
};

#endif
