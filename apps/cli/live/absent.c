// Takes the place of live_session.c in a build without JACK.
#include "cli/console/messages.h"
#include "cli/live/session.h"

int live_play(const live_options *options, const rig_setup *wanted, const file_list *models)
{
    (void)options, (void)wanted, (void)models;
    say_error(NULL, "this build cannot play live; install the headers of JACK (libjack-jackd2-dev on Debian and "
                    "Ubuntu), and build it again with TONEWRIGHT_LIVE on");
    return EXIT_BAD_INPUT;
}
