#include "cli/fatal.h"

#include "cli/commands/command.h"
#include "cli/messages.h"
#include "cli/temporary.h"

#include <unistd.h>

int trouble_status = EXIT_BAD_INPUT;

void must_have_had_memory(bool enough)
{
    if (!enough) {
        say_error(NULL, "out of memory");
        temporaries_abandon();
        _exit(trouble_status); // exit() would tear down what other threads are using.
    }
}

void *must_have(void *allocated)
{
    must_have_had_memory(allocated != NULL);
    return allocated;
}
