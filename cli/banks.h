// Voicebanks on the command line: telling them from models, opening them, and printing their bytes.
#ifndef TW_CLI_BANKS_H
#define TW_CLI_BANKS_H

#include <json.h>
#include <stdio.h>
#include <tonewright/bank.h>

typedef enum file_kind { KIND_MODEL, KIND_BANK, KIND_VOICE } file_kind;

/// Goes by the file's first bytes, and by its extension if they do not tell. A pipe cannot be looked into first.
file_kind kind_of_file(const char *name);

/// These print what went wrong and return NULL. `on_span` may be NULL, and gets `span_context`.
tw_bank *open_bank(const char *name, bool verify, tw_span_fn on_span, void *span_context);
tw_voice *open_voice(const char *name);

/// Whether bytes are fit to show as text. Others are shown as hex.
bool is_text(tw_blob bytes);

/// Prints text with its control characters made visible, and anything else as hex: all of it, if it is short.
void print_blob(tw_blob bytes);
void print_setting_values(const tw_bank_setting *setting);

/// JSON strings, which end the program if memory runs out.
json_object *json_of_text(tw_blob bytes);
json_object *json_of_hex(tw_blob bytes);

/// What `info` adds to a bank's summary.
typedef struct bank_views {
    bool chain, config, tree, network, dictionaries, tensors;
} bank_views;

/// Each returns false if the bank could not be opened.
bool print_bank(const char *name, bank_views views);
bool add_bank_json(json_object *rows, const char *name, bank_views views);
bool print_bank_table(char *const *names, size_t count);

void print_bank_views(const tw_bank *bank, bank_views views);
void print_voice(const tw_voice *voice, bool located, bool with_values);
void add_voice_json(json_object *row, const tw_voice *voice, const tw_bank *bank);

/// Prints the differences, and returns whether there are none.
bool print_bank_diff(const tw_bank *a, const tw_bank *b);

/// The file's bytes by what they are for, from the reader's spans. Start it as zero, and pass it with add_to_budget().
typedef struct budget {
    struct {
        char name[32];
        uint64_t bytes;
    } rows[16];
    size_t count;
} budget;

void add_to_budget(void *context, const tw_span *span);

#endif
