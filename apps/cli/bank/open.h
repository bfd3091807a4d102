// Opening voicebanks, and the JSON voice files that voice editors write.
#ifndef TW_CLI_BANK_OPEN_H
#define TW_CLI_BANK_OPEN_H

#include <tonewright/bank.h>

/// These print what went wrong and return NULL. `on_span` may be NULL, and gets `span_context`.
tw_bank *open_bank(const char *name, bool verify, tw_span_fn on_span, void *span_context);
tw_voice *open_voice(const char *name);

#endif
