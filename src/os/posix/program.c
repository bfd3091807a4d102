#include "os/program.h"

#include <stdlib.h>

// NOLINTNEXTLINE(readability-non-const-parameter)
bool tw_start_program(int *argc, char ***argv)
{
    (void)argc, (void)argv; // The shell and the terminal see to it all.
    return true;
}

bool tw_reader_has_left(void)
{
    return false;
}

bool tw_text_stream_open(tw_text_stream *collected)
{
    *collected = (tw_text_stream){0};
    collected->stream = open_memstream(&collected->text, &collected->size);
    return collected->stream != NULL;
}

char *tw_text_stream_close(tw_text_stream *collected)
{
    const bool whole = !ferror(collected->stream);
    if (fclose(collected->stream) == 0 && whole) {
        return collected->text;
    }
    free(collected->text);
    return NULL;
}
