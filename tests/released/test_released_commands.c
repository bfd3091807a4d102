// The commands, flags, exit statuses and JSON keys of every release are still there.
#include "released/releases.h"
#include "support/shell.h"

#include <stdlib.h>

static const char *type_of(json_object *value)
{
    const json_type type = json_object_get_type(value);
    return type == json_type_int || type == json_type_double ? "number" : json_type_to_name(type);
}

/// `entry` is a type, a space and a JSON pointer. The type "any" stands for a value that was null.
static void assert_output_has(char *entry, const char *command)
{
    char *pointer = entry + strcspn(entry, " ");
    assert_true(*pointer == ' ');
    *pointer++ = '\0';
    json_object *root = read_json("out.json");
    json_object *value = NULL;
    if (json_pointer_get(root, pointer, &value) != 0) {
        fail_msg("%s no longer gives %s", command, pointer);
    }
    if (strcmp(entry, "any") != 0 && strcmp(entry, type_of(value)) != 0) {
        fail_msg("%s gives %s as %s, not %s", command, pointer, type_of(value), entry);
    }
    json_object_put(root);
}

static void every_line_still_works(void **state)
{
    FILE *list = fopen(enter_folder_of(*state), "r");
    assert_non_null(list);
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("RELEASE", folder, 1);
    enter_empty_folder("released_commands");
    run("cp -R \"$RELEASE\"/. . && chmod -R u+w .", 0, NULL);

    char line[512];
    char command[sizeof line] = "";
    while (read_entry(list, line, sizeof line)) {
        if (line[0] == ' ') {
            assert_output_has(line + strspn(line, " "), command);
        } else {
            remove("out.json");
            snprintf(command, sizeof command, "%s", line);
            run(command, 0, "");
        }
    }
    assert_string_not_equal(command, "");
    fclose(list);
}

int main(void)
{
    return test_each_released("*/commands.txt", every_line_still_works) != 0;
}
