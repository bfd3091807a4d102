// Making a Linear model of an impulse response's file.
#ifndef TW_CLI_MODEL_IMPULSE_MODEL_H
#define TW_CLI_MODEL_IMPULSE_MODEL_H

#include <tonewright/model.h>

/// Prints what went wrong and returns NULL. Otherwise the caller frees the result.
tw_model *load_impulse_as_model(const char *name);

#endif
