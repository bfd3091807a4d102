// Takes the place of a test whose subject, or the library that drives it, is not in this build.
#include <stdio.h>

int main(void)
{
    puts("Skipped: this build lacks LV2, lilv, JACK 2, or the headers of CLAP or VST3.");
    return 77;
}
