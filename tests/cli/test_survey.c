// `survey`, on models whose figures are known.
#include "report/models.h"
#include "support/json_output.h"
#include "support/rng.h"

#include <stdio.h>

#define TAPS(count, weights, more) \
    FILTER(",'config':{'receptive_field':" #count ",'bias':false},'weights':[" weights "]" more)
#define WIRE(more) TAPS(1, "1", more)
/// Each pair of taps takes off 3 dB at a quarter of the rate, so these fall like a cliff from 6 to 12 kHz.
#define STEEP TAPS(11, "0.001,0.01,0.045,0.12,0.21,0.252,0.21,0.12,0.045,0.01,0.001", "")
/// The same amp with one more weight, as if it were trained again at another size.
#define LARGER(gain) SEQUENTIAL(SHAPER("Tanh", gain, 1, "") "," WIRE(""))

/// The files of a survey's rows, in order, each followed by its group if there is one.
static const char *listed(const char *arguments)
{
    char line[512];
    snprintf(line, sizeof line,
             "tonewright survey --json %s >out && sed -n "
             "'s/.*\"file\":\"in.\\([^\"]*\\)\".*\"cpu_cost\":[^,]*\\(,\"distance\":[^,]*\\)*"
             "\\(,\"group\"\\(:[0-9]*\\)\\)*}.*/\\1\\4/p' out | tr '\\n' ' '",
             arguments);
    run(line, 0, NULL);
    return printed;
}

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("survey");
    run("mkdir in", 0, NULL);
    return 0;
}

static void save_three_amps(void)
{
    save_quoted("in/a.nam", SHAPER("Tanh", 300, 0.01, ""));
    save_quoted("in/b.nam", SHAPER("Tanh", 1, 1, ""));
    save_quoted("in/c.nam", SHAPER("Tanh", 30, 0.5, ""));
}

static void a_wire_has_the_figures_of_the_test_signals(void **state)
{
    (void)state;
    save_quoted("in/a.nam", WIRE(""));
    save_quoted("in/b.nam", WIRE(",'sample_rate':96000"));
    run("tonewright survey in --json", 0, NULL);
    double harmonic_sum = 0; // A sawtooth's centroid is its fundamental, times its partials over this.
    for (int number = 1; number <= 45; number++) {
        harmonic_sum += 1.0 / number;
    }
    assert_near(printed_number("/0/loudness"), -20, 0.01);
    assert_near(printed_number("/0/drive"), 0, 0.001);
    assert_near(printed_number("/0/brightness"), 110 * 45 / harmonic_sum, 15);
    assert_near(printed_number("/0/cabinet"), 0, 0);
    assert_near(printed_number("/1/loudness"), -20, 0.05);
    assert_near(printed_number("/1/cpu_cost") / printed_number("/0/cpu_cost"), 2, 0.001);
}

static void only_the_loudness_follows_the_volume(void **state)
{
    (void)state;
    save_quoted("in/a.nam", SHAPER("Hardtanh", 100, 1, ""));
    save_quoted("in/b.nam", SHAPER("Hardtanh", 100, -0.001, ""));
    run("tonewright survey in --json", 0, NULL);
    assert_near(printed_number("/0/loudness") - printed_number("/1/loudness"), 60, 0.01);
    assert_near(printed_number("/0/drive"), printed_number("/1/drive"), 0.01);
    assert_near(printed_number("/0/brightness"), printed_number("/1/brightness"), 0.5);
    // A sine of 0.1 comes out of the faint note, and nearly a full square wave out of the hard one.
    assert_near(printed_number("/0/drive"), 50 - 20 - 3, 0.15);
}

static void the_figures_are_those_of_the_report_and_the_matched_mode(void **state)
{
    (void)state;
    run("tonewright demo demo.wav --save-amp in/amp.nam >/dev/null && tonewright survey in --json", 0, NULL);
    char line[512];
    snprintf(
        line, sizeof line,
        "tonewright report in/amp.nam -o - | grep -c -e 'Drive</dt><dd>%.0f dB' -e 'Brightness</dt><dd>%.1f kHz' && "
        "tonewright render in/amp.nam demo.wav raw.wav --output-gain %.3f && "
        "tonewright render in/amp.nam demo.wav matched.wav --output-mode matched",
        printed_number("/0/drive"), printed_number("/0/brightness") / 1000, -18 - printed_number("/0/loudness"));
    run(line, 0, "");
    assert_string_equal(printed, "2\n");
    save_quoted("wire.nam", WIRE(""));
    run("tonewright score wire.nam raw.wav matched.wav --json", 0, NULL);
    assert_near(printed_number("/gain_db"), 0, 0.002);
}

static void a_cabinet_is_a_cliff_after_the_distortion(void **state)
{
    (void)state;
    save_quoted("in/a.nam", SEQUENTIAL(SHAPER("Tanh", 300, 1, "") "," STEEP));
    save_quoted("in/b.nam", SEQUENTIAL(STEEP "," SHAPER("Tanh", 300, 1, "")));
    save_quoted("in/c.nam", LOW_PASS(""));
    run("tonewright survey in --json", 0, NULL);
    assert_near(printed_number("/0/cabinet"), 1, 0);
    assert_near(printed_number("/1/cabinet"), 0, 0);
    assert_near(printed_number("/2/cabinet"), 0, 0);
    assert_true(printed_number("/0/brightness") < printed_number("/1/brightness"));
}

static void rows_are_sorted_by_a_figure_or_by_likeness(void **state)
{
    (void)state;
    save_three_amps();
    assert_string_equal(listed("in"), "a.nam b.nam c.nam ");
    assert_string_equal(listed("in --reverse --jobs 1"), "c.nam b.nam a.nam ");
    assert_string_equal(listed("in --sort drive"), "b.nam c.nam a.nam ");
    assert_string_equal(listed("in --sort loudness --reverse"), "c.nam b.nam a.nam ");
    save_quoted("liked.nam", SHAPER("Tanh", 200, 5, ""));
    assert_string_equal(listed("in --like liked.nam"), "a.nam c.nam b.nam ");
    assert_string_equal(listed("in --like in/b.nam"), "b.nam c.nam a.nam ");
    run("tonewright survey in --sort size", 2, "brightness");
    run("tonewright survey in --json --csv", 2, "either");
    run("tonewright survey in --like absent.nam", 1, "absent.nam");
}

static void any_order_of_files_sorts_alike(void **state)
{
    (void)state;
    enum { COUNT = 24 };
    rng random = {7};
    for (size_t i = 0; i < COUNT; i++) {
        char name[32];
        char text[256];
        float gain = 0;
        rng_fill(&random, &gain, 1, 1);
        snprintf(name, sizeof name, "in/%zu.nam", i);
        snprintf(text, sizeof text, TAPS(1, "%f", ""), 1.1 + (double)gain);
        save_quoted(name, text);
    }
    run("tonewright survey in --sort loudness --csv | sed 1d >out && cut -d, -f3 out | LC_ALL=C sort -c -n && "
        "sort -u out | wc -l",
        0, NULL);
    assert_contains(printed, "24\n");
}

static void duplicates_are_other_sizes_formats_and_levels(void **state)
{
    (void)state;
    save_three_amps();
    save_quoted("in/a-loud.nam", SHAPER("Tanh", 300, -2, ",'metadata':{'name':'Loud'}"));
    save_quoted("in/c-large.nam", LARGER(31));
    // This is about as close to the larger size, but it is of the same size as c, and so another capture.
    save_quoted("in/c-turned-up.nam", SHAPER("Tanh", 33, 0.5, ""));
    run("tonewright convert in/a.nam in/a.namb --format tone3000 && ln -s b.nam in/link.nam && cksum in/* >before", 0,
        NULL);
    assert_string_equal(listed("in in/b.nam --duplicates"), "a-loud.nam:1 a.nam:1 a.namb:1 c-large.nam:2 c.nam:2 ");
    run("tonewright survey in --duplicates && cksum in/* | cmp - before", 0, NULL);
    assert_contains(printed, "7 measured, 0 failed; 5 files are in 2 groups of duplicates\n");
    run("tonewright survey in/a.nam in/b.nam --duplicates", 0, NULL);
    assert_string_equal(printed, "2 measured, 0 failed; no duplicates\n");
}

static void each_size_of_a_container_finds_its_copy(void **state)
{
    (void)state;
    save_quoted("in/both.nam", CONTAINER(SUBMODEL(0.5, SHAPER("Tanh", 20, 1, "")) "," SUBMODEL(1, LARGER(200))));
    run("tonewright convert in/both.nam in/small.nam --quality 0 && tonewright convert in/both.nam in/large.nam "
        "--quality 1",
        0, "");
    assert_string_equal(listed("in --duplicates"), "both.nam:1 large.nam:1 small.nam:1 ");
    run("tonewright survey in --json --quality 0", 0, NULL);
    assert_near(printed_number("/0/drive"), printed_number("/2/drive"), 0);
}

static void it_goes_on_past_what_cannot_be_measured(void **state)
{
    (void)state;
    save_quoted("in/a.nam", "{'version':");
    save_quoted("in/b.nam", TAPS(1, "0", ""));
    save_quoted("in/c.nam", TAPS(1, "0", ""));
    save_quoted("in/d.nam", WIRE(",'sample_rate':100"));
    save_quoted("in/e.nam", WIRE(""));
    save_quoted("in/f.nam", SEQUENTIAL(TAPS(1, "3e38", "") "," TAPS(1, "3e38", "")));
    run("tonewright survey in absent --json --sort drive", 1, "in/a.nam: the JSON stops");
    assert_contains(complaints, "in/b.nam: warning: the model is silent");
    assert_contains(complaints, "in/d.nam: not measured: its sample rate");
    assert_contains(complaints, "in/f.nam: warning: the model overflows");
    assert_near(printed_number("/0/loudness"), -20, 0.01);
    assert_true(isnan(printed_number("/1/loudness")) && isnan(printed_number("/3/drive")));
    run("tonewright survey in --duplicates", 1, "");
    assert_string_equal(printed, "4 measured, 2 failed; no duplicates\n");
    run("tonewright survey in --like in/b.nam", 1, "nothing can sound like it");
    run("mkdir none && tonewright survey none --json", 1, "no .nam or .namb");
    assert_string_equal(printed, "[]\n");
}

static void names_stay_text(void **state)
{
    (void)state;
    save_quoted("=1+1.nam", WIRE(",'metadata':{'name':' @a,\\'b\\'\\n\\u001b'}"));
    run("tonewright survey =1+1.nam --csv", 0, NULL);
    assert_contains(printed, "file,name,loudness,drive,brightness,cabinet,cpu_cost\n"
                             "\"'=1+1.nam\",\"' @a,\"\"b\"\"\\x0A\\x1B\",-20,");
    run("tonewright survey =1+1.nam", 0, NULL);
    assert_contains(printed, "=1+1.nam ( @a,\"b\"\\x0A\\x1B)\n");
}

static void a_folder_or_many_files_make_a_collections_page(void **state)
{
    (void)state;
    save_three_amps();
    run("tonewright report \"$PWD/in\" -o a.html && grep -c '^<tr><th>' a.html && ! grep -F \"$PWD\" a.html", 0, NULL);
    assert_string_equal(printed, "3\n");
    run("for i in 1 2 3 4 5 6; do cp in/a.nam in/$i.nam; done; tonewright report in/* -o a.html && grep -c 'Group 1' "
        "a.html",
        0, NULL);
    assert_string_equal(printed, "7\n");
    run("echo >in/bad.nam; tonewright report in -o a.html", 1, "drawn without the 1 of 10 files");
    run("grep -c '<span>bad.nam: ' a.html && grep -c 'data-row=.[0-9]' a.html", 0, NULL);
    assert_string_equal(printed, "1\n9\n");
    run("mkdir bad && mv in/bad.nam bad && tonewright report bad -o b.html || test ! -e b.html", 0, "no page to write");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_wire_has_the_figures_of_the_test_signals, enter_new_folder),
        cmocka_unit_test_setup(only_the_loudness_follows_the_volume, enter_new_folder),
        cmocka_unit_test_setup(the_figures_are_those_of_the_report_and_the_matched_mode, enter_new_folder),
        cmocka_unit_test_setup(a_cabinet_is_a_cliff_after_the_distortion, enter_new_folder),
        cmocka_unit_test_setup(rows_are_sorted_by_a_figure_or_by_likeness, enter_new_folder),
        cmocka_unit_test_setup(any_order_of_files_sorts_alike, enter_new_folder),
        cmocka_unit_test_setup(duplicates_are_other_sizes_formats_and_levels, enter_new_folder),
        cmocka_unit_test_setup(each_size_of_a_container_finds_its_copy, enter_new_folder),
        cmocka_unit_test_setup(it_goes_on_past_what_cannot_be_measured, enter_new_folder),
        cmocka_unit_test_setup(names_stay_text, enter_new_folder),
        cmocka_unit_test_setup(a_folder_or_many_files_make_a_collections_page, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
