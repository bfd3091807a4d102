#include "cli/console/fatal.h"

#include "cli/commands/command.h"
#include "cli/console/messages.h"
#include "common/atomic_file.h"

#include <stdlib.h>

int trouble_status = EXIT_BAD_INPUT;

void must_have_had_memory(bool enough)
{
    if (!enough) {
        say_error(NULL, "out of memory");
        atomic_files_abandon();
        _Exit(trouble_status); // exit() would tear down what other threads are using.
    }
}

void *must_have(void *allocated)
{
    must_have_had_memory(allocated != NULL);
    return allocated;
}
