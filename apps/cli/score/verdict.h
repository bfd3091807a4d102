// A score in words and as JSON.
#ifndef TW_CLI_SCORE_VERDICT_H
#define TW_CLI_SCORE_VERDICT_H

#include "cli/score/score.h"

void print_score(const score *result);
void print_score_json(const score *result);

#endif
