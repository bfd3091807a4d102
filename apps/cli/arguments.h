// Parsing a subcommand's arguments from the tables of its flags.
#ifndef TW_CLI_ARGUMENTS_H
#define TW_CLI_ARGUMENTS_H

#include "cli/commands/command.h"

#include <tonewright/parameters.h>

/// What a flag takes, and the type of the member that receives it.
typedef enum flag_kind {
    FLAG_SWITCH,    ///< bool: no value.
    FLAG_TEXT,      ///< const char *: any text. The command checks it, so any choices are only for help and completion.
    FLAG_LIST,      ///< const char **: the same, added to a list that ends with NULL and has room for every use.
    FLAG_COUNT,     ///< size_t: from 1 to `most`.
    FLAG_FRACTION,  ///< double: from 0 to 1.
    FLAG_CHOICE,    ///< int: the index of one of the choices.
    FLAG_PARAMETER, ///< double: whatever `parameter` takes. The table of parameters has its range and choices.
    FLAG_CUSTOM     ///< Whatever `parse` fills. It may be repeated.
} flag_kind;

/// One option. Parsing, --help, the man page and the shells' completions all come from this.
typedef struct flag {
    const char *name;
    const char *value; ///< What the help calls its value, or NULL if it takes none.
    const char *help;  ///< Without the range, the choices and the default, which are added to it.
    flag_kind kind;
    size_t offset;
    tw_parameter_index parameter;
    char letter;  ///< For a short form that takes a value, or 0.
    bool is_file; ///< Shells complete its value as a file's name.
    size_t most;
    const char *const *choices;             ///< Ends with NULL.
    const char *(*choice_at)(size_t index); ///< In place of `choices`. It returns NULL after the last.
    size_t default_count;                   ///< For the help, or 0.
    const char *default_text;               ///< For the help, or NULL. It replaces a parameter's default.
    bool (*parse)(const char *called, const char *value, void *member); ///< It prints what is wrong.
} flag;

// clang-format off
/// Where a flag's value goes, in the command's struct of options. The member's type gives the flag's kind.
#define INTO(type, member) \
    .offset = offsetof(type, member), \
    .kind = _Generic(((type *)NULL)->member, bool: FLAG_SWITCH, const char *: FLAG_TEXT, const char **: FLAG_LIST, \
                     size_t: FLAG_COUNT, double: FLAG_FRACTION, int: FLAG_CHOICE)
#define PARAMETER_INTO(index, type, member) \
    .offset = offsetof(type, member), .kind = _Generic(((type *)NULL)->member, double: FLAG_PARAMETER), \
    .parameter = (index)

// The flags that several commands share.
#define FORCE_FLAG(type, member) \
    {"force", NULL, "replace an existing file without keeping it as FILE~", INTO(type, member)}
#define FORCE_FOLDER_FLAG(type, member) \
    {"force", NULL, "replace an existing OUT without keeping it as OUT~; into a folder, replace outputs that exist", \
     INTO(type, member)}
#define QUALITY_FLAG(type, member) \
    {"quality", "Q", "lower takes less CPU, for a model with several sizes", \
     PARAMETER_INTO(TW_PARAMETER_QUALITY, type, member)}
#define KERNELS_FLAG(type, member) \
    {"kernels", "NAME", "the instruction set to play with", INTO(type, member), .choice_at = kernels_choice, \
     .default_text = "auto"}
// clang-format on

const char *kernels_choice(size_t index);

/// Returns NULL unless the flag sets one of the rig's parameters.
const tw_parameter *flag_parameter(const flag *option);

/// Counting up from 0 gives each of the flag's choices, and then NULL.
const char *flag_choice(const flag *option, size_t index);

/// Stores `value`, which is NULL for a flag that takes none. Returns false after printing what is wrong.
bool parse_flag_value(const char *called, const flag *parsed, const char *value, void *member);

typedef struct operands {
    char **items;
    size_t count;
} operands;

/// Parses the command's flags, which may come anywhere, into its struct of `options`, and leaves the rest in `rest`.
/// Returns false after printing what is wrong.
bool parse_arguments(const command *called, int argc, char **argv, void *options, operands *rest);

/// Returns false after printing what the command takes, unless there are `least` to `most` operands.
bool expect_operands(const command *called, operands given, size_t least, size_t most);

#endif
