// Takes the place of session.c in a build without JACK.
#include "cli/console/messages.h"
#include "cli/live/session.h"

int live_play(const live_options *options, const rig_setup *wanted, file_list *files)
{
    (void)options, (void)wanted, (void)files;
    say_error(NULL, "this build cannot play live, but Tonewright's plugin can, in a host such as a DAW; on Linux or "
                    "macOS, you can also install the headers of JACK (libjack-jackd2-dev on Debian and Ubuntu), and "
                    "build it again with TONEWRIGHT_LIVE on");
    return EXIT_BAD_INPUT;
}
