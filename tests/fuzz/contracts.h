// The promises that hold for any kind of file. Each function aborts if one is broken.
#ifndef TESTS_FUZZ_CONTRACTS_H
#define TESTS_FUZZ_CONTRACTS_H

#include "fuzz/fuzz.h"

/// An input is never the caller's mistake, and memory does not run out below the limits.
void check_refusal(tw_status status, const tw_error *error);

/// Prints the error before it aborts.
void require_ok(tw_status status, const tw_error *error);

/// What a reader tells its callbacks. Start it as zeros, and end it with finish_hearing().
typedef struct hearing {
    size_t warnings, faults;
    struct extent *spans;
    size_t span_count;
    bool is_cut; ///< The span that says how much is missing has come, and none may follow.
} hearing;

void hear_warning(void *context, const tw_error *warning);
void hear_span(void *context, const tw_span *span);

/// Spans always nest without overlapping. Those of a sound file also leave no gaps.
void finish_hearing(hearing *heard, size_t file_size, bool sound);

bool is_utf8(tw_bytes text);

/// Parses standard JSON in UTF-8. The caller releases it.
json_object *require_json(tw_bytes text);

/// The tensors' shapes must fit their offsets, which must tile the data. Returns the size of that.
size_t check_safetensors(tw_bytes file);

/// Draws the file, after `other` unless that has no data. A sound file must get a page without faults.
void check_report(tw_bytes file, tw_bytes other, bool is_bank, bool sound);

#endif
