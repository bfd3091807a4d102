// What `info`, `voice show` and `diff` say of voicebanks.
#ifndef TW_CLI_BANK_INFO_H
#define TW_CLI_BANK_INFO_H

#include <json.h>
#include <tonewright/bank.h>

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

/// Prints a verdict and the differences, and returns whether there are none.
bool print_bank_diff(const tw_bank *a, const tw_bank *b, bool as_json);
void add_bank_differences_json(json_object *list, const tw_bank *a, const tw_bank *b);

// Each returns a new value. Text that is not UTF-8 is escaped.
json_object *json_of_text(tw_blob bytes);
json_object *json_of_setting(const tw_bank_setting *setting);

#endif
