// Which of the format's features a run of random models has used, judged from their JSON. It keeps a change to the
// generator or to the number of seeds from silently leaving a feature untested.
#ifndef TESTS_SUPPORT_RANDOM_COVERAGE_H
#define TESTS_SUPPORT_RANDOM_COVERAGE_H

#include "support/random_model.h"

#include <stdbool.h>
#include <stddef.h>

enum { RANDOM_COVERAGE_CAPACITY = 192 };

/// Start it as `{.kind = kind}`.
typedef struct random_coverage {
    random_kind kind;
    bool seen[RANDOM_COVERAGE_CAPACITY];
} random_coverage;

void random_coverage_add(random_coverage *coverage, json_object *model);

/// How many features models of this kind should have shown and did not.
size_t random_coverage_gaps(const random_coverage *coverage);

/// Prints each of those, and returns how many there are.
size_t random_coverage_report_gaps(const random_coverage *coverage);

#endif
