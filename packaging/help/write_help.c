// Usage: write_help man|bash|zsh|fish TEMPLATE OUTPUT
// Fills in a template from the command's tables. It runs during the build, and is not installed.
#include "cli/dispatch.h"
#include "cli/help.h"

#include <stdio.h>
#include <string.h>

/// A character that means something to a format, and how to write it as text. A list ends with a zero.
typedef struct escape {
    char character;
    const char *written;
} escape;

static const escape ROFF[] = {{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {0}};
static const escape ZSH[] = {{'\'', "'\\''"}, {']', "\\]"}, {':', "\\:"}, {0}};
static const escape FISH[] = {{'\\', "\\\\"}, {'\'', "\\'"}, {0}};

static const flag HELP_FLAG = {.name = "help", .help = "describe this command"};

static void put_escaped(const char *before, const char *text, const escape *escapes, const char *after)
{
    fputs(before, stdout);
    for (const char *at = text; *at != '\0'; at++) {
        const escape *found = escapes;
        while (found->character != 0 && found->character != *at) {
            found++;
        }
        if (escapes == ROFF && (at == text || at[-1] == '\n') && (*at == '\n' || *at == '.')) {
            fputs(*at == '\n' ? ".PP" : "\\&", stdout); // A blank line, or one that would pass for a request.
        }
        fputs(found->character != 0 ? found->written : (const char[]){*at, '\0'}, stdout);
    }
    fputs(after, stdout);
}

/// Returns the command's flags in turn, then --help, then NULL.
static const flag *flag_at(const command *described, size_t index)
{
    for (const flag_group *group = described->groups; group->flags != NULL; group++) {
        for (const flag *option = group->flags; option->name != NULL; option++) {
            if (index-- == 0) {
                return option;
            }
        }
    }
    return index == 0 ? &HELP_FLAG : NULL;
}

/// Writes nothing if there are none.
static void put_choices(const char *before, const flag *option, const char *after)
{
    for (size_t i = 0; flag_choice(option, i) != NULL; i++) {
        printf("%s%s%s", i == 0 ? before : " ", flag_choice(option, i),
               flag_choice(option, i + 1) == NULL ? after : "");
    }
}

/// Writes nothing if there are none.
static void put_actions(const char *before, const command *described, const char *after)
{
    for (const help_row *row = described->list; described->has_actions && row->term != NULL; row++) {
        printf("%s%.*s%s", row == described->list ? before : " ", (int)strcspn(row->term, " "), row->term,
               row[1].term == NULL ? after : "");
    }
}

static void put_man_row(const char *term, const char *meaning)
{
    put_escaped(".TP\n\\fB", term, ROFF, "\\fR\n");
    put_escaped("", meaning, ROFF, "\n");
}

static void write_man(const command *described)
{
    printf(".SS %s\n\\fBtonewright %s", described->name, described->name);
    put_escaped(" ", described->operands, ROFF, " [OPTIONS]\\fR\n");
    put_escaped(".PP\n", described->help, ROFF, "");
    if (described->list != NULL) {
        put_escaped(".PP\n", described->list_heading, ROFF, ":\n");
        for (const help_row *row = described->list; row->term != NULL; row++) {
            put_man_row(row->term, row->meaning);
        }
    }
    for (const flag_group *group = described->groups; group->flags != NULL; group++) {
        put_escaped(".PP\n", group->heading, ROFF, ":\n");
        for (const flag *option = group->flags; option->name != NULL; option++) {
            const flag_help help = describe_flag(option);
            put_man_row(help.term, help.meaning);
        }
    }
    put_escaped(".PP\nExample:\n.IP\n\\fB", described->example, ROFF, "\\fR\n");
}

static void write_bash(const command *described)
{
    printf("    %s)\n", described->name);
    const flag *option = NULL;
    for (size_t i = 0; (option = flag_at(described, i)) != NULL; i++) {
        if (option->value != NULL) {
            printf("        case $option in --%s", option->name);
            if (option->letter != 0) {
                printf(" | -%c", option->letter);
            }
            printf(") takes=%s", option->is_file ? "file" : "value");
            put_choices(" choices='", option, "'");
            puts(" ;; esac");
        }
    }
    for (size_t i = 0; (option = flag_at(described, i)) != NULL; i++) {
        printf("%s--%s", i == 0 ? "        options='" : " ", option->name);
    }
    put_actions("' actions='", described, "");
    puts("'\n        ;;");
}

/// Ends the line that the option's spelling began.
static void put_zsh_meaning(const flag *option)
{
    put_escaped("[", describe_flag(option).meaning, ZSH, "]");
    if (option->is_file) {
        fputs(":file:_files", stdout);
    } else if (flag_choice(option, 0) != NULL) {
        put_choices(":value:(", option, ")");
    } else if (option->value != NULL) {
        fputs(":value: ", stdout);
    }
    puts("'");
}

static void write_zsh(const command *described)
{
    printf("commands+=('%s", described->name);
    put_escaped(":", described->summary, ZSH, "')\n");
    printf("if [[ $words[2] == %s ]]; then\n    arguments=(\n", described->name);
    const flag *option = NULL;
    for (size_t i = 0; (option = flag_at(described, i)) != NULL; i++) {
        printf("        '*--%s%s", option->name, option->value != NULL ? "=" : "");
        put_zsh_meaning(option);
        if (option->letter != 0) {
            printf("        '*-%c+", option->letter);
            put_zsh_meaning(option);
        }
    }
    put_actions("        '1:action:(", described, ")'\n");
    puts("    )\nfi");
}

static void write_fish(const command *described)
{
    printf("\ncomplete -c tonewright -n '__tonewright_follows; or __tonewright_follows help' -f -a %s",
           described->name);
    put_escaped(" -d '", described->summary, FISH, "'\n");
    if (described->has_actions) {
        printf("complete -c tonewright -n '__tonewright_follows %s'", described->name);
        put_actions(" -f -a '", described, "'\n");
    }
    const flag *option = NULL;
    for (size_t i = 0; (option = flag_at(described, i)) != NULL; i++) {
        printf("complete -c tonewright -n '__tonewright_runs %s' -l %s", described->name, option->name);
        if (option->letter != 0) {
            printf(" -s %c", option->letter);
        }
        if (option->value != NULL) {
            fputs(option->is_file ? " -r" : " -x", stdout);
        }
        put_choices(" -a '", option, "'");
        put_escaped(" -d '", describe_flag(option).meaning, FISH, "'\n");
    }
}

/// Steps over `word`, if the text starts with it.
static bool skip(const char **text, const char *word)
{
    const bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

static void fill_in(const char *line, void (*write_command)(const command *))
{
    while (*line != '\0') {
        if (skip(&line, "@EACH_COMMAND@\n")) {
            for (const command *const *each = COMMANDS; *each != NULL; each++) {
                write_command(*each);
            }
        } else if (skip(&line, "@COMMANDS@")) {
            for (const command *const *each = COMMANDS; *each != NULL; each++) {
                printf("%s%s", each == COMMANDS ? "" : " ", (*each)->name);
            }
        } else if (skip(&line, "@DESCRIPTION@\n")) {
            fputs(PROGRAM_DESCRIPTION, stdout);
        } else if (skip(&line, "@VERSION@")) {
            printf("tonewright %s", tw_version());
        } else {
            putchar(*line++);
        }
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*write_command)(const command *);
    } kinds[] = {{"man", write_man}, {"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};
    for (size_t i = 0; argc == 4 && i < sizeof kinds / sizeof kinds[0]; i++) {
        if (strcmp(argv[1], kinds[i].name) != 0) {
            continue;
        }
        if (freopen(argv[2], "r", stdin) == NULL || freopen(argv[3], "w", stdout) == NULL) {
            perror(argv[0]);
            return EXIT_BAD_INPUT;
        }
        for (char line[1024]; fgets(line, sizeof line, stdin) != NULL;) {
            fill_in(line, kinds[i].write_command);
        }
        return fflush(stdout) == 0 && !ferror(stdout) && !ferror(stdin) ? EXIT_OK : EXIT_BAD_INPUT;
    }
    fputs("Usage: write_help man|bash|zsh|fish TEMPLATE OUTPUT\n", stderr);
    return EXIT_BAD_USAGE;
}
