// What `diff` says of two models: a verdict, how their sounds differ, and then each difference.
#ifndef TW_CLI_MODEL_MODEL_DIFF_H
#define TW_CLI_MODEL_MODEL_DIFF_H

#include <tonewright/model.h>

/// Returns whether they are the same. It ends the program if memory runs out.
bool print_model_diff(const tw_model *a, const tw_model *b, bool as_json);

#endif
