#include "cli/live/jack.h"

#include "cli/console/messages.h"
#include "os/shared_library.h"

jack_functions jack;

bool live_jack_load(void)
{
    void *library = tw_library_open("libjack.so.0");
    bool found = library != NULL;
#define FIND(name) found = found && tw_library_find(library, "jack_" #name, &jack.name);
    EACH_JACK_FUNCTION(FIND)
#undef FIND
    if (!found) {
        say_error(NULL,
                  "cannot load JACK's library (%s); with PipeWire, install pipewire-jack and run \"pw-jack "
                  "tonewright live ...\"; otherwise install JACK (jackd2 on Debian and Ubuntu)",
                  tw_library_error());
    }
    return found;
}
