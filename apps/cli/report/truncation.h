// Marking where a file is cut off, and what it lacks.
#ifndef TW_CLI_REPORT_TRUNCATION_H
#define TW_CLI_REPORT_TRUNCATION_H

#include "cli/report/source.h"

/// Does nothing unless the file is cut off. Its spans must cover it exactly and not yet be grouped. Fails only if
/// memory runs out.
tw_status truncation_mark(report_source *source, tw_error *error);

#endif
