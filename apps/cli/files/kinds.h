// Telling models, voicebanks and recordings apart, by their content and by their names.
#ifndef TW_CLI_FILES_KINDS_H
#define TW_CLI_FILES_KINDS_H

#include <tonewright/bank.h>

typedef enum file_kind { KIND_MODEL, KIND_BANK, KIND_VOICE, KIND_AUDIO, KIND_RIG, KIND_OTHER } file_kind;

/// Whether `name` ends in `extension`, which is given in lower case and matches either.
bool has_extension(const char *name, const char *extension);

bool has_bank_extension(const char *name);
bool has_audio_extension(const char *name);

/// The tw_format that a file's extension suggests, or -1.
int format_for_name(const char *name);

// These go by a file's first bytes, and by its extension if they do not tell. A pipe cannot be looked into first.

/// Any JSON counts.
bool is_model_file(const char *name);

bool is_audio_file(const char *name);
bool is_bank_file(const char *name);

/// Returns KIND_BANK, KIND_VOICE, KIND_RIG, or else KIND_MODEL. A voice has to be read to be known, so it is left in
/// `*voice` for the caller to free. That is NULL for another kind, or after printing what is wrong with it.
file_kind identify_file(const char *name, tw_voice **voice);

/// Fails, after printing why, if an output of `kind` has the extension of another, and so might replace such a file.
bool output_name_suits(const char *called, const char *name, file_kind kind, const char *ending);

#endif
