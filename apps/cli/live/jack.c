#include "cli/live/jack.h"

#include "cli/messages.h"

#include <dlfcn.h>
#include <string.h>

jack_functions jack;

static bool find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address); // ISO C has no cast to a function pointer.
    return address != NULL;
}

bool live_jack_load(void)
{
    // It is never closed, because its threads may outlive the client.
    void *library = dlopen("libjack.so.0", RTLD_NOW);
    bool found = library != NULL;
#define FIND(name) found = found && find(library, "jack_" #name, &jack.name);
    EACH_JACK_FUNCTION(FIND)
#undef FIND
    if (!found) {
        say_error(NULL,
                  "cannot load JACK's library (%s); with PipeWire, install pipewire-jack and run \"pw-jack "
                  "tonewright live ...\"; otherwise install JACK (jackd2 on Debian and Ubuntu)",
                  dlerror());
    }
    return found;
}
