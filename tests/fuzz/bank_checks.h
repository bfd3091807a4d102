// Everything that is done with a voicebank's file, and with a voice.
#ifndef TESTS_FUZZ_BANK_CHECKS_H
#define TESTS_FUZZ_BANK_CHECKS_H

#include "fuzz/fuzz.h"

#include <tonewright/bank.h>

/// The bank that the seeds are made from, so that mutants often share its backbone. It is never closed.
const tw_bank *usual_bank(void);

/// Opens and verifies a .nofs or a .svpk, and walks, exports, edits, compares and draws what comes of that.
void check_bank_file(tw_bytes file);

/// Walks the voice, and puts some of it into a copy of the bank, in which nothing else may change.
void check_edit(const tw_bank *bank, const tw_voice *voice);

#endif
