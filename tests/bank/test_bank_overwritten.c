// A bank's file that another program overwrites, while the bank is being opened or afterwards.
#include "opening.h"
#include "support/shell.h"

#include <unistd.h>
#include <utime.h>

static const tw_bank_options COPYING = {.size = sizeof COPYING, .copy = true};
static void (*after_next_read)(void);

// The linker's --wrap fixes these names.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int64_t __real_tw_read(int descriptor, void *data, size_t size);
int64_t __wrap_tw_read(int descriptor, void *data, size_t size);

int64_t __wrap_tw_read(int descriptor, void *data, size_t size)
{
    const int64_t got = __real_tw_read(descriptor, data, after_next_read != NULL ? size / 2 : size);
    if (after_next_read != NULL) {
        after_next_read();
        after_next_read = NULL;
    }
    return got;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void empty_the_file(void)
{
    assert_int_equal(truncate("bank.nofs", 0), 0);
}

/// It has the same size.
static void save_another_singer(void)
{
    bank_recipe recipe = default_bank_recipe();
    recipe.voice_seed++;
    save_bank("bank.nofs", recipe);
}

static void (*const CHANGES[])(void) = {empty_the_file, save_another_singer};

/// Its time is set far back, since a file system's clock may not tick between two writes.
static void save_old_bank(void)
{
    enter_empty_folder("bank_overwritten");
    save_bank("bank.nofs", default_bank_recipe());
    assert_int_equal(utime("bank.nofs", &(struct utimbuf){86400, 86400}), 0);
}

static void an_open_bank_stays_as_it_was(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        save_old_bank();
        tw_bank *bank = NULL;
        assert_int_equal(tw_bank_open_file("bank.nofs", &COPYING, &bank, NULL), TW_OK);
        CHANGES[i]();
        assert_memory_equal(tw_bank_get_info(bank)->file.data, built.data, built.size);
        tw_bank_close(bank);
    }
    free_bank(&built);
}

static void a_change_during_the_reading_is_an_error(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        save_old_bank();
        after_next_read = CHANGES[i];
        tw_bank *bank = NULL;
        tw_error error;
        assert_int_equal(tw_bank_open_file("bank.nofs", &COPYING, &bank, &error), TW_ERR_IO);
        assert_contains(error.message, "changed while it was being read");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_open_bank_stays_as_it_was),
                                       cmocka_unit_test(a_change_during_the_reading_is_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
