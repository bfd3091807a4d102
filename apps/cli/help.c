#include "cli/help.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100, OPTION_WIDTH = 18 };

#define APPEND(array, ...) snprintf((array) + strlen(array), sizeof(array) - strlen(array), __VA_ARGS__)

static void add_values(flag_help *help, const flag *option)
{
    const tw_parameter *parameter = flag_parameter(option);
    for (size_t i = 0; flag_choice(option, i) != NULL; i++) {
        const char *separator = flag_choice(option, i + 1) != NULL ? ", " : " or ";
        APPEND(help->meaning, "%s%s", i == 0 ? ": " : separator, flag_choice(option, i));
    }
    if (parameter != NULL && parameter->kind == TW_KIND_NUMBER) {
        APPEND(help->meaning, ", from %g to %g", parameter->range.minimum, parameter->range.maximum);
    } else if (option->kind == FLAG_COUNT) {
        APPEND(help->meaning, ", from 1 to %zu", option->most);
    } else if (option->kind == FLAG_FRACTION) {
        APPEND(help->meaning, ", from 0 to 1");
    }
}

static void add_default(flag_help *help, const flag *option)
{
    const tw_parameter *parameter = flag_parameter(option);
    const char *text = option->default_text;
    for (size_t i = 0; text == NULL && parameter != NULL && parameter->choices[i].id != NULL; i++) {
        text = parameter->choices[i].value == parameter->range.default_value ? parameter->choices[i].id : NULL;
    }
    if (text != NULL) {
        APPEND(help->meaning, " (default: %s)", text);
    } else if (parameter != NULL && parameter->kind == TW_KIND_NUMBER) {
        APPEND(help->meaning, " (default: %g)", parameter->range.default_value);
    } else if (option->default_count > 0) {
        APPEND(help->meaning, " (default: %zu)", option->default_count);
    }
}

flag_help describe_flag(const flag *option)
{
    flag_help help = {"", ""};
    if (option->letter != 0) {
        APPEND(help.term, "-%c, ", option->letter);
    }
    APPEND(help.term, "--%s", option->name);
    if (option->value != NULL) {
        APPEND(help.term, " %s", option->value);
    }
    APPEND(help.meaning, "%s", option->help);
    add_values(&help, option);
    add_default(&help, option);
    return help;
}

/// Prints two columns, and wraps the second at its spaces.
static void print_row(int width, const char *term, const char *meaning)
{
    int column = printf("  %-*s ", width, term);
    while (*meaning != '\0') {
        const int length = (int)strcspn(meaning, " ");
        if (column + 1 + length > LINE_WIDTH) {
            column = printf("\n  %*s ", width, "") - 1;
        }
        column += printf(" %.*s", length, meaning);
        meaning += length + (meaning[length] == ' ');
    }
    putchar('\n');
}

static void print_list(const char *heading, const help_row *rows)
{
    int width = 0;
    for (const help_row *row = rows; row->term != NULL; row++) {
        width = (int)strlen(row->term) > width ? (int)strlen(row->term) : width;
    }
    printf("\n%s:\n", heading);
    for (const help_row *row = rows; row->term != NULL; row++) {
        print_row(width, row->term, row->meaning);
    }
}

void print_help(const command *described)
{
    printf("Usage: tonewright %s %s [OPTIONS]\n\n%s", described->name, described->operands, described->help);
    if (described->list != NULL) {
        print_list(described->list_heading, described->list);
    }
    for (const flag_group *group = described->groups; group->flags != NULL; group++) {
        printf("\n%s:\n", group->heading);
        for (const flag *option = group->flags; option->name != NULL; option++) {
            const flag_help help = describe_flag(option);
            print_row(OPTION_WIDTH, help.term, help.meaning);
        }
    }
    printf("\nExample:\n  %s\n", described->example);
}
