// Notes on a model's byte map, for what its bytes do not show: shapes, a layout's padding, and placeholders.
#ifndef TW_CLI_REPORT_MODEL_NOTES_H
#define TW_CLI_REPORT_MODEL_NOTES_H

#include "cli/report/source.h"

/// The model must be open, and its spans not yet grouped. Fails only if memory runs out.
tw_status model_annotate(report_source *source, tw_error *error);

#endif
