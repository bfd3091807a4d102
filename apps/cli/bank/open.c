#include "cli/bank/open.h"

#include "cli/console/messages.h"

typedef struct opening {
    const char *name;
    tw_span_fn on_span;
    void *span_context;
    bool failure_told;
} opening;

static void print_finding(void *context, const tw_error *finding)
{
    opening *own = context;
    own->failure_told = own->failure_told || finding->status != TW_OK;
    say_library(own->name, finding);
}

static void pass_span(void *context, const tw_span *span)
{
    const opening *own = context;
    own->on_span(own->span_context, span);
}

tw_bank *open_bank(const char *name, bool verify, tw_span_fn on_span, void *span_context)
{
    opening own = {name, on_span, span_context, false};
    tw_bank_options options = TW_BANK_OPTIONS_INIT;
    options.verify = verify;
    options.copy = true;
    options.on_warning = print_finding;
    options.on_span = on_span != NULL ? pass_span : NULL;
    options.context = &own;
    tw_bank *bank = NULL;
    tw_error error;
    if (tw_bank_open_file(name, &options, &bank, &error) != TW_OK && !own.failure_told) {
        say_library(name, &error);
    }
    return bank;
}

tw_voice *open_voice(const char *name)
{
    tw_voice *voice = NULL;
    tw_error error;
    succeeded(tw_voice_load_file(name, &voice, &error), name, &error);
    return voice;
}
