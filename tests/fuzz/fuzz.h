// What every fuzzing target shares: libFuzzer's entry point, and the bytes of the input in hand.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "base/bytes.h"
#include "support/convert.h"
#include "support/rng.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(__FILE__, __LINE__, #condition))
_Noreturn void give_up(const char *source, int line, const char *what);

/// Makes a target's choices, such as the quality to play. It follows from the input, so a finding can be repeated.
extern rng dice;

/// Seeds `dice`, and returns a copy of the input that the target may repair.
written begin_input(const uint8_t *data, size_t size);

/// A file for a parser, in an allocation of just its size, so that reading past it is caught. The caller frees it.
/// If FUZZ_SAVE is set, the file is saved at that path too: repaired, it is one that the command can be given.
uint8_t *present_file(tw_bytes file);

/// Returns a path at which `bytes` can be read until `*file` is closed.
typedef struct temporary_path {
    char text[32];
} temporary_path;
temporary_path write_temporary(tw_bytes bytes, FILE **file);

static inline tw_bytes bytes_of(written file)
{
    return (tw_bytes){file.data, file.size};
}

static inline tw_bytes bytes_of_text(const char *text)
{
    return (tw_bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool same_bytes(tw_bytes a, tw_bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

written copy_of(tw_bytes bytes);

/// Replaces `size` bytes at `offset`.
void splice(written *file, size_t offset, size_t size, tw_bytes replacement);

/// Overwrites as much of a little-endian number as lies inside the file.
void put_u32(written file, size_t offset, size_t value);

#endif
