#include "arguments.h"

#include "messages.h"

#include <getopt.h>
#include <stdlib.h>

enum { MOST_FLAGS = 32, FIRST_FLAG = 256 };

static bool store(const char *command, const flag *parsed, const char *value)
{
    char *end = NULL;
    if (parsed->given != NULL) {
        *parsed->given = true;
    } else if (parsed->text != NULL) {
        *parsed->text = value;
    } else if (parsed->fraction != NULL) {
        *parsed->fraction = strtod(value, &end);
        if (end == value || *end != '\0' || !(*parsed->fraction >= 0 && *parsed->fraction <= 1)) {
            say_usage(command, "--%s takes a number from 0 to 1, such as 0.5, not \"%s\"", parsed->name, value);
            return false;
        }
    } else {
        const long long count = strtoll(value, &end, 10);
        if (*end != '\0' || count < 1 || (unsigned long long)count > parsed->most) {
            say_usage(command, "--%s takes a whole number from 1 to %zu, not \"%s\"", parsed->name, parsed->most,
                      value);
            return false;
        }
        *parsed->count = (size_t)count;
    }
    return true;
}

static void say_bad_option(char **argv, const flag *flags, bool lacks_value)
{
    if (optopt >= FIRST_FLAG) {
        say_usage(argv[0], "--%s %s", flags[optopt - FIRST_FLAG].name,
                  lacks_value ? "needs a value" : "takes no value");
    } else if (optopt != 0) {
        say_usage(argv[0], "there is no option -%c", optopt);
    } else {
        say_usage(argv[0], "there is no option %s", argv[optind - 1]);
    }
}

bool parse_arguments(int argc, char **argv, const flag *flags, operands *rest)
{
    struct option options[MOST_FLAGS + 1] = {{0}};
    for (int i = 0; i < MOST_FLAGS && flags[i].name != NULL; i++) {
        options[i] = (struct option){flags[i].name, flags[i].given != NULL ? no_argument : required_argument, NULL,
                                     FIRST_FLAG + i};
    }
    for (int found = 0; (found = getopt_long(argc, argv, ":", options, NULL)) != -1;) {
        if (found < FIRST_FLAG) {
            say_bad_option(argv, flags, found == ':');
            return false;
        }
        if (!store(argv[0], &flags[found - FIRST_FLAG], optarg)) {
            return false;
        }
    }
    *rest = (operands){argv + optind, (size_t)(argc - optind)};
    return true;
}
