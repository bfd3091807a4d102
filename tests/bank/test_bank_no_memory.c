// Every public function of the bank library that can fail, with each allocation and then each write failing in turn.
#include "bank/opening.h"
#include "failing/failing.h"
#include "support/shell.h"

#include <zip.h>
#include <zlib.h>

/// What a call passed to its callbacks, kept without allocating.
typedef struct outcome {
    size_t calls, refused_call; ///< From 1. With 0, none is refused.
    unsigned long checksum;
} outcome;

static bool take_bytes(void *context, const void *data, size_t size)
{
    outcome *seen = context;
    seen->checksum = size > 0 ? crc32(seen->checksum, data, (unsigned)size) : seen->checksum;
    return ++seen->calls != seen->refused_call;
}

static void take_span(void *context, const tw_span *span)
{
    take_bytes(context, span->name, strlen(span->name));
}

typedef struct opening {
    const char *path;
    bool verify;
    tw_status usual; ///< With enough memory.
} opening;

static tw_status try_opening(void *context, tw_error *error)
{
    const opening *asked = context;
    outcome seen = {0};
    const tw_bank_options options = {sizeof options, asked->verify, NULL, take_span, &seen, false};
    tw_bank *bank = NULL;
    const tw_status status = tw_bank_open_file(asked->path, &options, &bank, error);
    assert_int_equal(bank != NULL, status == TW_OK);
    tw_bank_close(bank);
    if (status == asked->usual) {
        *error = (tw_error){0};
        return TW_OK;
    }
    return status;
}

static void opening_reports_it_even_of_a_damaged_bank(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    built_bank package = build_package(built.data, built.size, "voice.nofs", ZIP_CM_DEFLATE, true);
    enter_empty_folder("bank_no_memory");
    save_bytes("sound.nofs", built.data, built.size);
    save_bytes("sound.svpk", package.data, package.size);
    save_bytes("cut.nofs", built.data, built.size - 600);
    poke_bank(&built, BANK_INDEX_START, 4, 1);
    save_bytes("spoilt.nofs", built.data, built.size);
    for (int verify = 0; verify < 2; verify++) {
        opening cases[] = {{"sound.nofs", verify, TW_OK},
                           {"sound.svpk", verify, TW_OK},
                           {"cut.nofs", verify, TW_ERR_DAMAGED},
                           {"spoilt.nofs", verify, TW_ERR_DAMAGED}};
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            assert_true(fail_each_allocation(try_opening, &cases[i]) > 20);
        }
    }
    free_bank(&package);
    free_bank(&built);
}

static tw_status try_loading(void *context, tw_error *error)
{
    tw_voice *voice = NULL;
    const tw_status status = tw_voice_load_file(context, &voice, error);
    assert_int_equal(tw_voice_array_at(voice, 2) != NULL, status == TW_OK);
    tw_voice_free(voice);
    return status;
}

static void loading_a_voice_reports_it(void **state)
{
    (void)state;
    enter_empty_folder("bank_no_memory");
    char path[] = "voice.json";
    save_quoted(path, "{'pitch':'0000803F','styles':[{'name':'(base)','data':'0000803F'},"
                      "{'name':'Soft','data':'0000803F','extra':'0000803F'}]}");
    assert_true(fail_each_allocation(try_loading, path) > 5);
}

enum { WRITE_VOICE = TW_READING_RAW + 1, WRITE_EDITED, WRITERS };

typedef struct writing {
    const tw_bank *bank;
    int writer; ///< A reading to export, or one of the above.
    outcome whole;
} writing;

static tw_status write_with(const writing *asked, outcome *seen, tw_error *error)
{
    tw_edit_options options = TW_EDIT_OPTIONS_INIT;
    options.parts = TW_VOICE_ALL;
    switch (asked->writer) {
    case WRITE_VOICE:
        return tw_bank_write_voice(asked->bank, take_bytes, seen, error);
    case WRITE_EDITED:
        return tw_bank_write_edited(asked->bank, tw_bank_voice(asked->bank), &options, take_bytes, seen, error);
    default:
        return tw_bank_export(asked->bank, (tw_reading)asked->writer, take_bytes, seen, error);
    }
}

static tw_status try_writing(void *context, tw_error *error)
{
    const writing *asked = context;
    outcome seen = {0};
    const tw_status status = write_with(asked, &seen, error);
    assert_true(status != TW_OK || seen.checksum == asked->whole.checksum);
    return status;
}

static void writing_reports_it_and_stops_at_a_refused_write(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    tw_bank *bank = open_built(&built);
    for (int writer = 0; writer < WRITERS; writer++) {
        writing asked = {.bank = bank, .writer = writer};
        assert_int_equal(write_with(&asked, &asked.whole, NULL), TW_OK);
        assert_true(fail_each_allocation(try_writing, &asked) > 10);
        for (size_t call = 1; call <= asked.whole.calls; call++) {
            outcome seen = {.refused_call = call};
            assert_int_equal(write_with(&asked, &seen, NULL), TW_ERR_IO);
            assert_int_equal(seen.calls, call);
        }
    }
    tw_bank_close(bank);
    free_bank(&built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_reports_it_even_of_a_damaged_bank),
        cmocka_unit_test(loading_a_voice_reports_it),
        cmocka_unit_test(writing_reports_it_and_stops_at_a_refused_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
