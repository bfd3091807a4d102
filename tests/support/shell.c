#include "support/shell.h"

#include "support/play.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char printed[8192];
char complaints[8192];

static void read_text(const char *path, char *text, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    fclose(file);
}

void run(const char *line, int status, const char *complaint)
{
    char script[1024];
    snprintf(script, sizeof script, "(PATH=\"$COMMAND_FOLDER:$PATH\"; %s) >../stdout 2>../stderr", line);
    assert_true(strlen(script) < sizeof script - 1);
    const int result = system(script); // NOLINT(cert-env33-c): the shell is part of what is tested.
    read_text("../stdout", printed, sizeof printed);
    read_text("../stderr", complaints, sizeof complaints);
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status || (complaint == NULL && complaints[0] != '\0')) {
        fail_msg("%s gave status %d and said: %s", line, WEXITSTATUS(result), complaints);
    }
    assert_contains(complaints, complaint != NULL ? complaint : "");
}

void skip_on_windows(const char *reason)
{
    if (ON_WINDOWS) {
        print_message("Skipped: %s.\n", reason);
        skip();
    }
}

void save_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void save_quoted(const char *path, const char *quoted)
{
    char *text = unquote(quoted);
    save_bytes(path, text, strlen(text));
    free(text);
}

void enter_empty_folder(const char *name)
{
    setenv("COMMAND_FOLDER", COMMAND_FOLDER, 1);
    setenv("SANDBOX", SANDBOX, 1);
    setenv("NAME", name, 1);
    // NOLINTNEXTLINE(cert-env33-c)
    assert_int_equal(system("rm -rf \"$SANDBOX/$NAME\" && mkdir -p \"$SANDBOX/$NAME/files\""), 0);
    assert_true(chdir(SANDBOX) == 0 && chdir(name) == 0 && chdir("files") == 0);
}

void assert_json_has(json_object *root, const char *const expected[][2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        json_object *value = NULL;
        assert_int_equal(json_pointer_get(root, expected[i][0], &value), 0);
        assert_string_equal(json_object_get_string(value), expected[i][1]);
    }
}

void save_bank(const char *path, bank_recipe recipe)
{
    built_bank bank = build_bank(recipe);
    save_bytes(path, bank.data, bank.size);
    free_bank(&bank);
}
