// What a command-line program can rely on, whichever system it runs on.
#ifndef TW_OS_PROGRAM_H
#define TW_OS_PROGRAM_H

#include <stdbool.h>
#include <stdio.h>

/// Call it first. The arguments are then UTF-8, with wildcards expanded, and last until the program ends. The standard
/// streams pass bytes unchanged, and a terminal shows UTF-8. It fails only if memory runs out.
bool tw_start_program(int *argc, char ***argv);

/// After a write to standard output has failed: whether that is only because its reader, such as `head`, has had
/// enough. Where there is SIGPIPE, that has already ended the program without a word.
bool tw_reader_has_left(void);

/// Collects what is printed to `stream`. It must not move while that is open.
typedef struct tw_text_stream {
    FILE *stream;
    char *text;
    size_t size;
} tw_text_stream;

bool tw_text_stream_open(tw_text_stream *collected);

/// Returns the text, which the caller frees, or NULL if there was no room for all of it.
char *tw_text_stream_close(tw_text_stream *collected);

#endif
