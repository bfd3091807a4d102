#include "cli/model/c_array.h"

#include "base/buffer.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/kinds.h"
#include "cli/files/paths.h"
#include "cli/model/edits.h"

#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define IDENTIFIER_CHARACTERS LETTERS "0123456789_"

enum { BYTES_PER_LINE = 16 };

static bool is_compiled_alone(const char *path)
{
    return has_extension(path, ".c") || has_extension(path, ".cpp");
}

bool has_source_extension(const char *path)
{
    return is_compiled_alone(path) || has_extension(path, ".h") || has_extension(path, ".hpp");
}

bool is_c_identifier(const char *name)
{
    return strspn(name, LETTERS "_") > 0 && strspn(name, IDENTIFIER_CHARACTERS) == strlen(name);
}

char *array_name_for(const char *path)
{
    const char *stem = last_part_of(path);
    const size_t size = strlen(stem) + sizeof "model__namb";
    char *name = must_have(malloc(size));
    // The ending keeps it from being a keyword.
    snprintf(name, size, "%s%.*s_namb", strspn(stem, LETTERS) > 0 ? "" : "model_", (int)(strrchr(stem, '.') - stem),
             stem);
    for (char *at = name; *(at += strspn(at, IDENTIFIER_CHARACTERS)) != '\0';) {
        *at = '_';
    }
    return name;
}

/// Adds `pattern` with `name` in place of each @.
static void add_with_name(tw_buffer *text, const char *pattern, const char *name)
{
    for (; *pattern != '\0'; pattern++) {
        tw_buffer_bytes(text, *pattern == '@' ? name : pattern, *pattern == '@' ? strlen(name) : 1);
    }
}

static void spell_array(tw_buffer *text, tw_bytes file, const char *name, bool global)
{
    tw_buffer_text(text, "// A .namb model file, from \"tonewright convert\".\n");
    // Without the declarations, C++ would keep the constants to this file.
    add_with_name(text,
                  global ? "#include <stddef.h>\n\nextern const unsigned char @[];\nextern const size_t @_size;\n\n"
                           "const unsigned char @[] = {"
                         : "#ifndef @_included\n#define @_included\n\nstatic const unsigned char @[] = {",
                  name);
    for (size_t i = 0; i < file.size; i++) {
        char item[sizeof "\n    0x00,"];
        snprintf(item, sizeof item, "%s0x%02x,", i % BYTES_PER_LINE == 0 ? "\n    " : " ", file.data[i]);
        tw_buffer_text(text, item);
    }
    add_with_name(text, global ? "\n};\nconst size_t @_size = sizeof @;\n" : "\n};\n\n#endif\n", name);
}

tw_status save_model_as_array(const tw_model *model, const char *source, destination to,
                              const tw_write_options *options, const char *name)
{
    tw_write_options with_warnings = *options;
    with_warnings.on_warning = say_warning_of;
    with_warnings.context = &source;
    tw_buffer file = {0};
    tw_buffer text = {0};
    lazy_output saved = {.to = to};
    tw_error error;
    tw_status status = write_edited_model(model, &with_warnings, tw_buffer_append, &file, &error);
    must_have_had_memory(!file.failed);
    if (status == TW_OK) {
        spell_array(&text, tw_buffer_view(&file), name, is_compiled_alone(to.name));
        status = tw_buffer_deliver(&text, lazy_output_write, &saved, &error);
    }
    tw_buffer_free(&text);
    tw_buffer_free(&file);
    return lazy_output_finish(&saved, source, status, &error);
}
