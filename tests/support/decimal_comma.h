// A locale that writes 1.234,5. It is made on the spot, because few machines have such a one installed.
#ifndef TESTS_SUPPORT_DECIMAL_COMMA_H
#define TESTS_SUPPORT_DECIMAL_COMMA_H

#include "support/shell.h"
#include "support/test.h"

#include <locale.h>
#include <stdlib.h>

/// Put before a command in the same folder, after use_decimal_comma().
#define WITH_DECIMAL_COMMA "LOCPATH=. LC_ALL= LANG=C LC_NUMERIC=comma "

/// Makes the locale in the current folder, and sets this process's LC_NUMERIC to it. Skips the test without localedef.
static inline void use_decimal_comma(void)
{
#if defined(_WIN32)
    assert_non_null(setlocale(LC_NUMERIC, "German"));
#else
    run("printf '<code_set_name> ASCII\\nCHARMAP\\n<U0000>..<U007F> \\\\x00\\nEND CHARMAP\\n' >ascii; "
        "printf 'LC_NUMERIC\\ndecimal_point \",\"\\nthousands_sep \".\"\\ngrouping 3\\nEND LC_NUMERIC\\n' >source; "
        "localedef -c -f ./ascii -i ./source ./comma; true",
        0, "");
    setenv("LOCPATH", ".", 1);
    const bool has_locale = setlocale(LC_NUMERIC, "comma") != NULL;
    unsetenv("LOCPATH");
    if (!has_locale) {
        run("! command -v localedef", 0, NULL);
        skip();
    }
#endif
    assert_string_equal(localeconv()->decimal_point, ",");
}

#endif
