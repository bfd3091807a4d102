// Printing a bank's bytes, which may or may not be text.
#ifndef TW_CLI_BANK_BLOBS_H
#define TW_CLI_BANK_BLOBS_H

#include <stdio.h>
#include <tonewright/bank.h>

/// Whether bytes are fit to show as text. Others are shown as hex.
bool is_text(tw_blob bytes);

/// Prints text with its control characters made visible, and anything else as hex: all of it, if it is short.
void print_blob(FILE *stream, tw_blob bytes);
void print_setting_values(const tw_bank_setting *setting);

#endif
