#include "cli/arguments.h"

#include "cli/console/messages.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FLAGS = 64, FIRST_FLAG = 256 };

static bool store_choice(const char *called, const flag *parsed, const char *value)
{
    char known[128] = "";
    for (int i = 0; parsed->choices[i] != NULL; i++) {
        if (strcmp(value, parsed->choices[i]) == 0) {
            *parsed->choice = i;
            return true;
        }
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", i > 0 ? ", " : "", parsed->choices[i]);
    }
    say_usage(called, "--%s takes one of %s; not \"%s\"", parsed->name, known, value);
    return false;
}

static bool store_number(const char *called, const flag *parsed, const char *value)
{
    char *end = NULL;
    *parsed->number = strtod(value, &end);
    if (end == value || *end != '\0' ||
        !(*parsed->number >= parsed->range.least && *parsed->number <= parsed->range.most)) {
        say_usage(called, "--%s takes a number from %g to %g, not \"%s\"%s", parsed->name, parsed->range.least,
                  parsed->range.most, value, *end == ',' ? "; write decimals with a point" : "");
        return false;
    }
    return true;
}

static bool store(const char *called, const flag *parsed, const char *value)
{
    char *end = NULL;
    if (parsed->given != NULL) {
        *parsed->given = true;
    } else if (parsed->text != NULL) {
        *parsed->text = value;
    } else if (parsed->texts != NULL) {
        const char **last = parsed->texts;
        while (*last != NULL) {
            last++;
        }
        *last = value;
    } else if (parsed->choice != NULL) {
        return store_choice(called, parsed, value);
    } else if (parsed->number != NULL) {
        return store_number(called, parsed, value);
    } else {
        const long long count = strtoll(value, &end, 10);
        if (*end != '\0' || count < 1 || (unsigned long long)count > parsed->most) {
            say_usage(called, "--%s takes a whole number from 1 to %zu, not \"%s\"", parsed->name, parsed->most, value);
            return false;
        }
        *parsed->count = (size_t)count;
    }
    return true;
}

/// The last value wins, so that a script can override an earlier one, but the user may have wanted both.
static void warn_if_replaced(const flag *parsed, const char *earlier, const char *value)
{
    if (earlier != NULL && parsed->texts == NULL && strcmp(earlier, value) != 0) {
        say_warning(NULL, "--%s takes one value, so \"%s\" replaces \"%s\"", parsed->name, value, earlier);
    }
}

static void say_bad_option(char **argv, const flag *flags, bool lacks_value)
{
    if (optopt >= FIRST_FLAG) {
        say_usage(argv[0], "--%s %s", flags[optopt - FIRST_FLAG].name,
                  lacks_value ? "needs a value" : "takes no value");
    } else if (optopt != 0) {
        say_usage(argv[0], "the option -%c %s", optopt, lacks_value ? "needs a value" : "is unknown");
    } else {
        say_usage(argv[0], "the option %s is unknown or ambiguous", argv[optind - 1]);
    }
}

bool parse_arguments(int argc, char **argv, const flag *flags, operands *rest)
{
    struct option options[MOST_FLAGS + 1] = {{0}};
    char letters[2 * MOST_FLAGS + 2] = ":";
    for (int i = 0; i < MOST_FLAGS && flags[i].name != NULL; i++) {
        options[i] = (struct option){flags[i].name, flags[i].given != NULL ? no_argument : required_argument, NULL,
                                     FIRST_FLAG + i};
        if (flags[i].letter != 0) {
            snprintf(letters + strlen(letters), 3, "%c:", flags[i].letter);
        }
    }
    const char *values[MOST_FLAGS] = {NULL};
    for (int found = 0; (found = getopt_long(argc, argv, letters, options, NULL)) != -1;) {
        for (int i = 0; flags[i].name != NULL; i++) {
            found = found == flags[i].letter ? FIRST_FLAG + i : found;
        }
        if (found < FIRST_FLAG) {
            say_bad_option(argv, flags, found == ':');
            return false;
        }
        const int index = found - FIRST_FLAG;
        if (!store(argv[0], &flags[index], optarg)) {
            return false;
        }
        if (flags[index].given == NULL) {
            warn_if_replaced(&flags[index], values[index], optarg);
            values[index] = optarg;
        }
    }
    *rest = (operands){argv + optind, (size_t)(argc - optind)};
    return true;
}

bool expect_operands(const command *called, operands given, size_t least, size_t most)
{
    if (given.count < least || given.count > most) {
        say_usage(called->name, "it takes %s, but was given %zu file%s", called->operands, given.count,
                  given.count == 1 ? "" : "s");
        return false;
    }
    return true;
}
