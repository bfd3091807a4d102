#include "cli/arguments.h"

#include "cli/console/messages.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FLAGS = 64, FIRST_FLAG = 256 };

const char *kernels_choice(size_t index)
{
    return (const char *const[]){"auto", "avx2", "sse2", "neon", "portable", NULL}[index];
}

const tw_parameter *flag_parameter(const flag *option)
{
    return option->kind == FLAG_PARAMETER ? tw_parameter_at(option->parameter) : NULL;
}

const char *flag_choice(const flag *option, size_t index)
{
    if (option->kind == FLAG_PARAMETER) {
        return flag_parameter(option)->choices[index].id;
    }
    if (option->choice_at != NULL) {
        return option->choice_at(index);
    }
    return option->choices != NULL ? option->choices[index] : NULL;
}

static bool parse_choice(const char *called, const flag *parsed, const char *value, int *choice)
{
    char known[128] = "";
    const char *name = NULL;
    for (size_t i = 0; (name = flag_choice(parsed, i)) != NULL; i++) {
        if (strcmp(value, name) == 0) {
            *choice = (int)i;
            return true;
        }
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", i > 0 ? ", " : "", name);
    }
    say_usage(called, "--%s takes one of %s; not \"%s\"", parsed->name, known, value);
    return false;
}

static bool parse_number(const char *called, const flag *parsed, const char *value, tw_range range, double *number)
{
    char *end = NULL;
    *number = strtod(value, &end);
    if (end == value || *end != '\0' || !(*number >= range.minimum && *number <= range.maximum)) {
        say_usage(called, "--%s takes a number from %g to %g, not \"%s\"%s", parsed->name, range.minimum, range.maximum,
                  value, *end == ',' ? "; write decimals with a point" : "");
        return false;
    }
    return true;
}

static bool parse_count(const char *called, const flag *parsed, const char *value, size_t *count)
{
    char *end = NULL;
    const long long number = strtoll(value, &end, 10);
    if (*end != '\0' || number < 1 || (unsigned long long)number > parsed->most) {
        say_usage(called, "--%s takes a whole number from 1 to %zu, not \"%s\"", parsed->name, parsed->most, value);
        return false;
    }
    *count = (size_t)number;
    return true;
}

static bool parse_parameter(const char *called, const flag *parsed, const char *value, double *number)
{
    const tw_parameter *parameter = flag_parameter(parsed);
    if (parameter->kind == TW_KIND_NUMBER) {
        return parse_number(called, parsed, value, parameter->range, number);
    }
    int choice = 0;
    if (parameter->kind == TW_KIND_SWITCH && value != NULL) {
        static const char *const names[] = {"off", "on", "0", "1", "false", "true", NULL};
        const bool known = parse_choice(called, &(flag){.name = parsed->name, .choices = names}, value, &choice);
        *number = choice % 2;
        return known;
    }
    if (parameter->kind == TW_KIND_CHOICE && !parse_choice(called, parsed, value, &choice)) {
        return false;
    }
    *number = parameter->kind == TW_KIND_CHOICE ? parameter->choices[choice].value : 1;
    return true;
}

static void add_to_list(const char **list, const char *value)
{
    while (*list != NULL) {
        list++;
    }
    *list = value;
}

bool parse_flag_value(const char *called, const flag *parsed, const char *value, void *member)
{
    switch (parsed->kind) {
    case FLAG_SWITCH:
        *(bool *)member = true;
        break;
    case FLAG_TEXT:
        *(const char **)member = value;
        break;
    case FLAG_LIST:
        add_to_list(*(const char ***)member, value);
        break;
    case FLAG_COUNT:
        return parse_count(called, parsed, value, member);
    case FLAG_FRACTION:
        return parse_number(called, parsed, value, (tw_range){.maximum = 1}, member);
    case FLAG_CHOICE:
        return parse_choice(called, parsed, value, member);
    case FLAG_PARAMETER:
        return parse_parameter(called, parsed, value, member);
    case FLAG_CUSTOM:
        return parsed->parse(called, value, member);
    }
    return true;
}

/// The last value wins, so that a script can override an earlier one, but the user may have wanted both.
static void warn_if_replaced(const flag *parsed, const char *earlier, const char *value)
{
    if (earlier != NULL && parsed->kind != FLAG_LIST && parsed->kind != FLAG_CUSTOM && strcmp(earlier, value) != 0) {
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

/// Copies the flags of all groups into one table, with offsets from the start of the command's options.
static void gather_flags(const command *called, flag flags[MOST_FLAGS])
{
    size_t count = 0;
    for (const flag_group *group = called->groups; group->flags != NULL; group++) {
        for (const flag *each = group->flags; each->name != NULL && count < MOST_FLAGS; each++) {
            flags[count] = *each;
            flags[count++].offset += group->offset;
        }
    }
}

bool parse_arguments(const command *called, int argc, char **argv, void *options, operands *rest)
{
    flag flags[MOST_FLAGS + 1] = {{0}};
    gather_flags(called, flags);
    struct option names[MOST_FLAGS + 1] = {{0}};
    char letters[2 * MOST_FLAGS + 2] = ":";
    for (int i = 0; flags[i].name != NULL; i++) {
        names[i] = (struct option){flags[i].name, flags[i].value == NULL ? no_argument : required_argument, NULL,
                                   FIRST_FLAG + i};
        if (flags[i].letter != 0) {
            snprintf(letters + strlen(letters), 3, "%c:", flags[i].letter);
        }
    }
    const char *values[MOST_FLAGS] = {NULL};
    for (int found = 0; (found = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
        for (int i = 0; flags[i].name != NULL; i++) {
            found = found == flags[i].letter ? FIRST_FLAG + i : found;
        }
        if (found < FIRST_FLAG) {
            say_bad_option(argv, flags, found == ':');
            return false;
        }
        const int index = found - FIRST_FLAG;
        if (!parse_flag_value(argv[0], &flags[index], optarg, (char *)options + flags[index].offset)) {
            return false;
        }
        if (flags[index].value != NULL) {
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
