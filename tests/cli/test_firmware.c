// What the command does for a firmware author: `info --memory`, and a model as a C array.
// tests/pedal holds the sizes to what an emulated pedal needs.
#include "support/convert.h"
#include "support/shell.h"
#include "support/stock_models.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("firmware");
    json_object *lite = stock_model(&(stock_shape){"A2 lite", STOCK_A2, 3, 0}, 1);
    json_object_to_file("lite.nam", lite);
    json_object_put(lite);
    save_quoted("sizes.nam", CONTAINER(SUBMODEL(0.5, FILTER("")) "," SUBMODEL(1, WAVENET(""))));
    save_quoted("chain.nam", SEQUENTIAL(FILTER("")));
    return 0;
}

static size_t memory_figure(const char *file, size_t size, const char *key)
{
    char text[128];
    snprintf(text, sizeof text, "tonewright info --memory --json %s", file);
    run(text, 0, NULL);
    json_object *root = parse_standard_json(printed, strlen(printed));
    json_object *figure = NULL;
    assert_int_equal(json_pointer_getf(root, &figure, "/0/sizes/%zu/memory/%s", size, key), 0);
    const size_t found = (size_t)json_object_get_int(figure);
    json_object_put(root);
    return found;
}

static size_t size_of(const char *command)
{
    run(command, 0, NULL);
    return strtoul(printed, NULL, 10);
}

static void memory_is_that_of_the_file_that_a_pedal_gets(void **state)
{
    (void)state;
    const size_t flash = size_of("tonewright convert lite.nam lite.namb --format tone3000 && wc -c <lite.namb");
    assert_int_equal(memory_figure("lite.nam", 0, "flash"), flash);
    const size_t playing = memory_figure("lite.nam", 0, "playing");
    // Three channels of the receptive field and the weights are the least that any engine could take.
    assert_in_range(playing, (3 * 6346 + 1871) * sizeof(float), 112000);
    assert_int_equal(memory_figure("lite.namb", 0, "playing"), playing);
    assert_in_range(memory_figure("lite.namb", 0, "loading"), 2 * flash, 40000);

    run("tonewright convert lite.nam weights.namb --format pedal-a2", 0, NULL);
    assert_int_equal(memory_figure("weights.namb", 0, "flash"), 7516);

    run("cat lite.namb | tonewright info --memory /dev/stdin", 0, NULL);
    char line[128];
    snprintf(line, sizeof line, "RAM to play      %zu bytes", playing);
    assert_contains(printed, line);
    run("tonewright info --json lite.nam", 0, NULL);
    assert_null(strstr(printed, "memory"));
}

static void each_size_and_each_file_has_its_own_memory(void **state)
{
    (void)state;
    assert_true(memory_figure("sizes.nam", 0, "flash") < memory_figure("sizes.nam", 1, "flash"));
    run("tonewright info --memory sizes.nam lite.nam | grep -c 'RAM to load'", 0, NULL);
    assert_string_equal(printed, "3\n");
}

static void a_model_that_no_pedal_can_read_says_why(void **state)
{
    (void)state;
    run("tonewright info --memory chain.nam", 0, NULL);
    assert_contains(printed, "cannot be played: TONE3000's format cannot hold a Sequential");
    run("tonewright info --memory --json chain.nam", 0, NULL);
    assert_contains(printed, "\"problem\"");
    assert_null(strstr(printed, "\"playing\""));
}

/// Compiles a program that writes out the array, and compares that with the file `expected`.
static void assert_array_holds(const char *declaration, const char *arguments, const char *more, const char *expected)
{
    char text[512];
    snprintf(text, sizeof text, "#include <stdio.h>\n%s\nint main(void) { return !fwrite(%s, 1, stdout); }\n",
             declaration, arguments);
    save_bytes("dump.c", text, strlen(text));
    snprintf(text, sizeof text, "cc -std=c11 -Wall -Wextra -Wpedantic -Werror dump.c %s -o dump && ./dump | cmp - %s",
             more, expected);
    run(text, 0, NULL);
}

static void an_array_compiles_to_the_bytes_of_the_file(void **state)
{
    (void)state;
    run("tonewright convert lite.nam file.namb --format tone3000 && tonewright convert lite.nam amp.h", 0, NULL);
    assert_array_holds("#include \"amp.h\"\n#include \"amp.h\"", "amp_namb, sizeof amp_namb", "", "file.namb");

    run("tonewright convert lite.nam '5150 (é).c'", 0, NULL);
    assert_array_holds(
        "extern const unsigned char model_5150______namb[]; extern const size_t model_5150______namb_size;",
        "model_5150______namb, model_5150______namb_size", "5150*.c", "file.namb");

    run("tonewright convert lite.nam file.namb --format pedal-a2 --force", 0, NULL);
    run("tonewright convert lite.nam - --array crunch --format pedal-a2 >piped.inc", 0, NULL);
    assert_array_holds("#include \"piped.inc\"", "crunch, sizeof crunch", "", "file.namb");
}

static void mistakes_with_an_array_are_named_and_destroy_nothing(void **state)
{
    (void)state;
    run("tonewright convert lite.nam a.h --array 2loud", 2, "a name that C allows");
    run("tonewright convert lite.nam a.h --array 'a; b'", 2, "a name that C allows");
    run("tonewright convert lite.nam a.h --array ''", 2, "a name that C allows");
    run("tonewright convert lite.nam a.h --format nam", 2, "binary model");
    run("tonewright convert lite.nam a.namb --array amp", 2, "source file");
    run("tonewright convert . a.h", 2, "one model");
    run("tonewright convert sizes.nam a.h", 1, "--quality 0");
    run("test ! -e a.h && test ! -e a.namb && echo 'int main(void);' >main.c", 0, NULL);
    run("tonewright convert sizes.nam main.c --quality 0 && grep -c 'int main' main.c~", 0, "main.c~");
}

static void the_library_measures_only_what_the_core_reads(void **state)
{
    (void)state;
    tw_firmware_memory needed = {sizeof needed, 1, 1};
    tw_error error;
    assert_int_equal(tw_firmware_memory_needed("{}", 2, NULL, &needed, &error), TW_ERR_UNKNOWN_FORMAT);
    assert_contains(error.message, "--format tone3000");
    assert_int_equal(needed.playing + needed.loading, 0);
    assert_int_equal(tw_firmware_memory_needed(NULL, 2, NULL, &needed, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_firmware_memory_needed("{}", 2, NULL, NULL, NULL), TW_ERR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_that_of_the_file_that_a_pedal_gets),
        cmocka_unit_test(each_size_and_each_file_has_its_own_memory),
        cmocka_unit_test(a_model_that_no_pedal_can_read_says_why),
        cmocka_unit_test(an_array_compiles_to_the_bytes_of_the_file),
        cmocka_unit_test(mistakes_with_an_array_are_named_and_destroy_nothing),
        cmocka_unit_test(the_library_measures_only_what_the_core_reads),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, NULL);
}
