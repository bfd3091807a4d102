// The first line of `diff`, and its JSON.
#include "support/json_output.h"
#include "support/tiny_models.h"

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("diff_verdicts");
    save_quoted("a.nam", FILTER(""));
    return 0;
}

static void the_verdict_comes_first(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {FILTER(""), "The models are the same"},
        {FILTER(",'metadata':{'name':'B'}"), "The models differ only in their metadata."},
        {FILTER(",'weights':[0.5,-2.01]"), "The models differ, but are hard to tell apart"},
        {FILTER(",'weights':[1,-4]"), "The models differ, but sound alike except in level."},
        {FILTER(",'weights':[-0.5,2]"), "The models differ, but sound alike except in polarity."},
        {FILTER(",'weights':[-1,4]"), "The models differ, but sound alike except in polarity and level."},
        {FILTER(",'sample_rate':96000"), "The models differ in sample rate, so"},
        {FILTER(",'weights':[2,-2]"), "The models differ, and sound different."},
        {FILTER(",'config':{'receptive_field':2,'bias':false,'out_channels':2}"),
         "The models differ, and their sound could not"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_quoted("b.nam", cases[i][0]);
        run("tonewright diff a.nam b.nam", i > 0, "");
        assert_memory_equal(printed, cases[i][1], strlen(cases[i][1]));
        run("tonewright diff --json a.nam b.nam", i > 0, "");
        assert_contains(printed, cases[i][1]);
        assert_near(printed_number("/same"), i == 0, 0);
    }
}

static void the_json_has_values_and_not_their_text(void **state)
{
    (void)state;
    save_quoted("b.nam", FILTER(",'weights':[1,-4],'metadata':{'mine':[3,NaN]}"));
    run("tonewright diff --json a.nam b.nam", 1, "");
    assert_near(printed_number("/esr"), 1, 1e-5);
    assert_near(printed_number("/sound/0/gain_db"), 20 * log10(2), 1e-4);
    assert_near(printed_number("/sound/0/esr_after_gain"), 0, 1e-9);
    assert_true(isnan(printed_number("/differences/0/a")));
    assert_near(printed_number("/differences/0/b/0"), 3, 0);
    assert_near(printed_number("/differences/1/a/2"), 2, 0);
    assert_near(printed_number("/differences/1/largest_change"), 2, 0);
    run("tonewright diff --json a.nam absent.nam", 2, "absent.nam");
    assert_string_equal(printed, "");
}

static void banks_have_a_verdict_and_json_too(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    save_bank("a.nofs", recipe);
    recipe.name = "Other";
    recipe.voice_seed++;
    save_bank("b.nofs", recipe);
    run("tonewright diff a.nofs b.nofs | head -n 1 && tonewright diff a.nofs a.nofs | head -n 1", 0, NULL);
    assert_string_equal(printed, "The banks differ.\nThe banks are the same.\n");
    run("tonewright diff --json a.nofs b.nofs >out; test $? = 1 && tr -d ' \\n' <out", 0, NULL);
    assert_near(printed_number("/same"), 0, 0);
    assert_near(printed_number("/same_backbone"), 1, 0);
    assert_contains(printed, "{\"kind\":\"property\",\"name\":\".name\",\"a\":\"TestVoice\",\"b\":\"Other\"}");
    assert_contains(printed, "{\"kind\":\"voice\",\"name\":\"pitch\",");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_verdict_comes_first, enter_new_folder),
        cmocka_unit_test_setup(the_json_has_values_and_not_their_text, enter_new_folder),
        cmocka_unit_test_setup(banks_have_a_verdict_and_json_too, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
