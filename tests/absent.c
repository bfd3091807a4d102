// Takes the place of a test whose subject, or the library that drives it, is not in this build.
#include <stdio.h>

int main(void)
{
    puts("Skipped: this build lacks LV2, lilv or JACK 2.");
    return 77;
}
