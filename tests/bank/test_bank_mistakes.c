// Voice files as people save them, and the files that they give in the place of a bank.
#include "bank/opening.h"
#include "support/decimal_comma.h"

#include <zip.h>

#define PITCH "'pitch':'0000803F000000C0'"
#define STYLES(extra) "'styles':[{'name':'Café','data':'0000003F','extra':" extra "}]"

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("bank_mistakes");
    return 0;
}

static void assert_reads_as(const char *quoted, float scalar)
{
    save_quoted("Ma voix, à moi.JSON", quoted);
    tw_voice *voice = NULL;
    tw_error error;
    if (tw_voice_load_file("Ma voix, à moi.JSON", &voice, &error) != TW_OK) {
        fail_msg("%s: %s", quoted, error.message);
    }
    const tw_voice_array *pitch = tw_voice_array_at(voice, 0);
    const tw_voice_array *style = tw_voice_array_at(voice, 1);
    assert_true(pitch->part == TW_VOICE_PITCH && pitch->count == 2 && pitch->values[0] == 1 && pitch->values[1] == -2);
    assert_blob_text(style->name, "Café");
    assert_true(style->count == 1 && style->values[0] == 0.5F && style->scalar == scalar);
    assert_null(tw_voice_array_at(voice, 2));
    tw_voice_free(voice);
}

static void a_voice_reads_the_same_however_it_is_saved(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "{" PITCH "," STYLES("1") "}",
        "{" PITCH "," STYLES("1.0") "}",
        "{" PITCH "," STYLES("10E-1") "}",
        "{" PITCH "," STYLES("'0000803f'") "}",
        "\xEF\xBB\xBF{" PITCH "," STYLES("1") "}",
        "\xEF\xBB\xBF\r\n{\r\n\t" PITCH " ,\r\n    " STYLES(" 1\r\n") "\r\n}\r\n\r\n",
        "{'styles':[{'extra':1,'data':'0000003F','name':'Caf\\u00e9'}],'timing':null,'note':NaN," PITCH "}",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_reads_as(texts[i], 1);
    }
}

static void a_decimal_comma_changes_nothing(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    poke_bank_float(&built, first_built_record(&built, 2, "_ftmfv2")->payload_offset + 24, 0.25F);
    written texts[2] = {{0}};
    findings found;
    const tw_bank_options options = finding_options(true, &found);
    for (size_t i = 0; i < 2; i++) {
        if (i == 1) {
            use_decimal_comma();
        }
        tw_bank *bank = open_bytes(built.data, built.size, &options);
        assert_int_equal(tw_bank_write_voice(bank, collect_bytes, &texts[i], NULL), TW_OK);
        assert_int_equal(tw_bank_export(bank, TW_READING_COLUMNS, collect_bytes, &texts[i], NULL), TW_OK);
        tw_bank_close(bank);
        assert_contains(found.items[i].message, "hop is 0.25 s, but voc_thop_output is 0.005 s");
        assert_reads_as("{" PITCH "," STYLES("1.25") "}", 1.25F);
    }
    setlocale(LC_NUMERIC, "C");
    assert_int_equal(texts[0].size, texts[1].size);
    assert_memory_equal(texts[0].data, texts[1].data, texts[0].size);
    free(texts[0].data);
    free(texts[1].data);
    free_bank(&built);
}

static void capitals_in_names_change_nothing(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    built_bank package = build_package(built.data, built.size, "My Voice/VOICE.NOFS", ZIP_CM_DEFLATE, false);
    save_bytes("A.NOFS", built.data, built.size);
    save_bytes("A.SVPK", package.data, package.size);
    run("tonewright verify A.NOFS A.SVPK && tonewright diff A.NOFS A.SVPK && tonewright report A.SVPK -o A.HTML && "
        "tonewright voice export A.SVPK -o A.JSON && tonewright voice apply A.SVPK A.JSON -o B.NOFS && cmp A.NOFS "
        "B.NOFS",
        0, "");
    run("echo '<html>' >PAGE.SVPK && tonewright info PAGE.SVPK", 1, "a web page, not a voicebank");
    free_bank(&package);
    free_bank(&built);
}

static tw_error refusal_of_voice(const char *path)
{
    tw_voice *voice = NULL;
    tw_error error;
    assert_int_not_equal(tw_voice_load_file(path, &voice, &error), TW_OK);
    assert_null(voice);
    return error;
}

static void other_types_are_named_as_banks_in_packages_and_as_voices(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {"\r\n", "empty"},
        {"\n<!DOCTYPE html><title>Sign in</title>", "a web page"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"BMAN and its weights", "amp model"},
        {"{\"architecture\": \"WaveNet\"}", "amp model"},
        {"RIFF....WAVEfmt ", "audio"},
        {"\xFF\xFE{", "UTF-16"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t size = strlen(cases[i][0]);
        built_bank package = build_package(cases[i][0], size, "voice.nofs", ZIP_CM_DEFLATE, true);
        save_bytes("other", cases[i][0], size);
        const tw_error errors[] = {refusal_of(cases[i][0], size), refusal_of(package.data, package.size),
                                   refusal_of_voice("other")};
        for (size_t j = 0; j < COUNT_OF(errors); j++) {
            assert_int_equal(errors[j].status, TW_ERR_UNKNOWN_FORMAT);
            assert_contains(errors[j].message, cases[i][1]);
        }
        assert_contains(errors[1].message, "the package's voice.nofs");
        free_bank(&package);
    }
    assert_contains(refusal_of((const uint8_t[4096]){0}, 4096).message, "download that has not finished");
}

static void another_type_is_named_even_if_it_is_too_large(void **state)
{
    (void)state;
    run("printf RIFF >long.wav && truncate -s 600M long.wav", 0, NULL);
    tw_bank *bank = NULL;
    tw_error error;
    assert_int_equal(tw_bank_open_file("long.wav", NULL, &bank, &error), TW_ERR_UNKNOWN_FORMAT);
    assert_contains(error.message, "audio");
    assert_contains(refusal_of_voice("long.wav").message, "audio");
    remove("long.wav");
}

static void a_zip_that_is_no_package_is_named(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    built_bank package = build_package(built.data, built.size, "voice.nofs", ZIP_CM_DEFLATE, false);
    built_bank others[] = {build_package("{}", 2, "amp.nam", ZIP_CM_DEFLATE, false),
                           build_package(package.data, package.size, "voice.svpk", ZIP_CM_STORE, false),
                           build_package(package.data, package.size, "voice.nofs", ZIP_CM_STORE, false),
                           build_package(package.data, package.size, "voice.nofs", ZIP_CM_DEFLATE, false)};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const tw_error error = refusal_of(others[i].data, others[i].size);
        assert_int_equal(error.status, TW_ERR_UNKNOWN_FORMAT);
        assert_contains(error.message, "unpack it");
        save_bytes("other.svpk", others[i].data, others[i].size);
        run("tonewright report other.svpk -o out.html", 1, "unpack it");
        free_bank(&others[i]);
    }
    free_bank(&package);
    free_bank(&built);
}

static void a_cut_off_download_is_named(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    built_bank files[] = {built, build_package(built.data, built.size, "voice.nofs", ZIP_CM_DEFLATE, false),
                          build_package(built.data, built.size, "voice.nofs", ZIP_CM_STORE, true)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const size_t sizes[] = {4, 15, 100, files[i].size / 2, files[i].size - 30, files[i].size - 1};
        for (size_t j = 0; j < COUNT_OF(sizes); j++) {
            const tw_error error = refusal_of(files[i].data, sizes[j]);
            assert_int_equal(error.status, TW_ERR_DAMAGED);
            assert_contains(error.message, "is cut off");
        }
        free_bank(&files[i]);
    }
    save_quoted("cut.json", "{'pitch':'0000");
    assert_contains(refusal_of_voice("cut.json").message, "is cut off");
}

static void a_newer_version_warns_or_takes_the_blame(void **state)
{
    (void)state;
    built_bank built = build_bank(default_bank_recipe());
    poke_bank(&built, 4, 4, 11);
    for (int verify = 0; verify < 2; verify++) {
        findings found;
        const tw_bank_options options = finding_options(verify, &found);
        tw_bank_close(open_bytes(built.data, built.size, &options));
        assert_int_equal(found.count, 1);
        assert_contains(found.items[0].message, "version is 11, which is newer");
    }
    poke_bank(&built, 16, 4, 1);
    const tw_error error = refusal_of(built.data, built.size);
    assert_int_equal(error.status, TW_ERR_UNSUPPORTED);
    assert_contains(error.message, "version 11 is too new");
    free_bank(&built);
}

static void a_style_that_is_there_twice_is_pointed_at(void **state)
{
    (void)state;
    save_quoted("twice.json", "{" PITCH ",'styles':[{'name':'a','data':'0000003F'},"
                              "{'name':'a\\u0000b','data':'0000003F'},{'name':'a','data':'0000003F'}]}");
    const tw_error error = refusal_of_voice("twice.json");
    assert_string_equal(error.path, "styles[2].name");
    assert_contains(error.message, "twice");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_voice_reads_the_same_however_it_is_saved),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(capitals_in_names_change_nothing),
        cmocka_unit_test(other_types_are_named_as_banks_in_packages_and_as_voices),
        cmocka_unit_test(another_type_is_named_even_if_it_is_too_large),
        cmocka_unit_test(a_zip_that_is_no_package_is_named),
        cmocka_unit_test(a_cut_off_download_is_named),
        cmocka_unit_test(a_newer_version_warns_or_takes_the_blame),
        cmocka_unit_test(a_style_that_is_there_twice_is_pointed_at),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, NULL);
}
