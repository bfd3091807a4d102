// Short ways to load and play in a test. Each fails the test if it cannot.
#ifndef TESTS_SUPPORT_PLAY_H
#define TESTS_SUPPORT_PLAY_H

#include "support/random_model.h"

#include <json.h>
#include <tonewright/tonewright.h>

/// The names of the kernels that this processor runs, fastest first, ending with NULL.
const char *const *runnable_kernels(void);

/// The caller frees what these return.
tw_model *load_text(const char *text);
tw_model *load_json(json_object *json);
tw_model *load_random(random_kind kind, uint64_t seed);
tw_plan *make_plan(const tw_model *model, double quality, const char *kernels);
tw_engine *make_engine(const tw_plan *plan);
float *zeroed_samples(size_t count);

/// Plays a mono model from its settled state, `block` frames at a time.
float *play_mono(const tw_plan *plan, const float *in, size_t frames, size_t block);

/// Loads JSON that is written with ' for ", as is easier to read in C.
tw_status load_quoted(const char *quoted, const tw_load_options *options, tw_model **model, tw_error *error);
tw_model *model_from(const char *quoted);
char *unquote(const char *quoted);

typedef struct warning_log {
    size_t count;
    tw_error last;
} warning_log;

/// Load options that record warnings in `log`.
tw_load_options logging_options(warning_log *log);

#endif
