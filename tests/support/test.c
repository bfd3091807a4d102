#include "support/test.h"

#include <math.h>
#include <string.h>

void assert_contains(const char *text, const char *part)
{
    if (text == NULL || strstr(text, part) == NULL) {
        fail_msg("\"%s\" is not in \"%s\"", part, text != NULL ? text : "(null)");
    }
}

void check_near(double value, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("%s:%d: %.9g is not within %g of %.9g", file, line, value, tolerance, expected);
    }
}
