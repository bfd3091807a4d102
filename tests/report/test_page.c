// The `report` command, and what its pages say.
#include "report/models.h"
#include "support/bank_writer.h"
#include "support/decimal_comma.h"
#include "support/namb_writer.h"
#include "support/play.h"
#include "support/shell.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_PAGE = 3000000 };

static char page[LARGEST_PAGE + 1];

/// Runs a line that writes out.html, and reads that. It must be under the size that the manual promises.
static void draw(const char *line, int status, const char *complaint)
{
    remove("out.html");
    run(line, status, complaint);
    FILE *file = fopen("out.html", "rb");
    assert_non_null(file);
    const size_t size = fread(page, 1, LARGEST_PAGE, file);
    fclose(file);
    assert_in_range(size, 1, LARGEST_PAGE - 1);
    page[size] = '\0';
}

static size_t count_in_page(const char *part)
{
    size_t count = 0;
    for (const char *at = page; (at = strstr(at, part)) != NULL; at++) {
        count++;
    }
    return count;
}

static void assert_page_has(const char *part)
{
    if (strstr(page, part) == NULL) {
        fail_msg("the page lacks %s", part);
    }
}

static int enter_new_folder(void **state)
{
    (void)state;
    enter_empty_folder("page");
    save_quoted("filter.nam", LOW_PASS(""));
    save_quoted("clipper.nam",
                CLIPPER(",'metadata':{'name':'Fuzz','loudness':-12.5,'date':{'year':2024,'month':3,'day':9}}"));
    save_bank("a.nofs", default_bank_recipe());
    return 0;
}

static void an_amp_gets_its_facts_layers_and_charts(void **state)
{
    (void)state;
    draw("tonewright report clipper.nam -o out.html", 0, NULL);
    static const char *const parts[] = {
        "<h1>Fuzz</h1>", "<dt>Drive</dt><dd>8 dB</dd>", "<dd>2024-03-09</dd>", "played at 48 kHz", "Array 1: 1 layer",
        "Hardtanh",      "<dd>+20.0 dB</dd>",           "<dd>−19 dBFS</dd>",   "<dd>32%</dd>"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_page_has(parts[i]);
    }
    assert_int_equal(count_in_page("<figure"), 5);
    assert_int_equal(count_in_page("id='bytes'"), 0);
    skip_on_windows("it has no /dev/stdin");
    run("cat clipper.nam | tonewright report /dev/stdin -o - | grep -c '<h1>Fuzz'", 0, NULL);
}

static void metadata_is_put_in_words_and_its_absence_too(void **state)
{
    (void)state;
    save_quoted("model.nam", LOW_PASS(",'metadata':{'gear_make':'Acme','gear_model':'<50>','gear_type':'amp_cab',"
                                      "'tone_type':'hi_gain','loudness':-12.5}"));
    draw("tonewright report model.nam -o out.html", 0, NULL);
    assert_page_has("</h1><p class='gear'><span>Acme &#60;50&#62;</span><span>Amp and cabinet</span><span>High gain<");
    assert_page_has("<dt>Tone type</dt><dd>High gain</dd>");
    assert_page_has("<dd>−12.5 dB, 5.5 dB above the −18 dB that players normalise to</dd>");

    save_quoted("model.nam",
                LOW_PASS(",'metadata':{'gear_make':'tz-make','gear_model':'tz-model','tone_type':'doom'}"));
    draw("tonewright report model.nam -o out.html", 0, NULL);
    assert_page_has("<dt>Gear</dt><dd>Not stated</dd>");
    assert_page_has("<dt>Loudness</dt><dd>Not stated</dd>");
    assert_page_has("<dt>Tone type</dt><dd>doom</dd>");
}

static void a_standard_capture_is_the_unit_of_cost(void **state)
{
    (void)state;
    static const float zeros[13802];
    namb_file standard = namb_from_parts(2, 0, "", 0, zeros, COUNT_OF(zeros)); // No JSON means A1 standard.
    namb_put_f32(&standard, 64, 2400); // A twentieth of the usual rate, which also skips the measuring.
    namb_seal(&standard);
    save_bytes("standard.namb", standard.bytes, standard.size);
    free(standard.bytes);
    draw("tonewright report standard.namb -o out.html", 0, "not measured");
    assert_page_has("<dt>CPU cost</dt><dd>0.05× a standard capture’s (counted, not timed)</dd>");
    assert_page_has("<dt>Multiply-adds per sample</dt><dd>13,320</dd>");
}

static void several_amps_are_overlaid_and_told_apart(void **state)
{
    (void)state;
    draw("mkdir -p secret/x secret/y && cp filter.nam secret/x/amp.nam && cp filter.nam secret/y/amp.nam && "
         "tonewright report secret/x/amp.nam secret/y/amp.nam -o out.html",
         0, NULL);
    assert_int_equal(count_in_page("<figure"), 8);
    assert_int_equal(count_in_page("<span>x/amp.nam</span></li>"), 7);
    assert_int_equal(count_in_page("<span>y/amp.nam (below the chart)</span></li>"), 1); // Its distortion.
    assert_int_equal(count_in_page("secret"), 0);
    assert_page_has("None above 0.01%");

    // These differ only in volume, so their tone curves coincide.
    save_quoted("quiet.nam", FILTER(",'weights':[0.0078125,0.0078125]"));
    draw("tonewright report filter.nam quiet.nam -o out.html", 0, NULL);
    const char *first = strstr(page, "<path class='line s0' d='M0");
    assert_non_null(first);
    char twin[400];
    snprintf(twin, sizeof twin, "<path class='line s1%.300s", first + strlen("<path class='line s0"));
    assert_page_has(twin);
    assert_page_has("<td class='n'>0 dB</td><td class='n'>1.1 kHz</td>");
    assert_page_has(">−36.1 dB<");
}

static void breakup_beyond_the_levels_played_is_put_in_words(void **state)
{
    (void)state;
    save_quoted("rectifier.nam", SHAPER("ReLU", 1, 1, ""));
    draw("tonewright report filter.nam rectifier.nam -o out.html", 0, NULL);
    assert_page_has(">Not reached<");
    assert_page_has(">Under −60 dBFS<");
}

static void every_architecture_has_a_diagram(void **state)
{
    (void)state;
    // The low rate skips the measuring, which has tests of its own.
#define UNMEASURED(more) FILTER(",'sample_rate':1000" more)
    static const char *const cases[][2] = {
        {UNMEASURED(""), "Filter: 2 taps"},
        {UNMEASURED(",'architecture':'LSTM','config':{'num_layers':1,'input_size':1,'hidden_size':1},"
                    "'weights':[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]"),
         "LSTM: 1 layer"},
        {UNMEASURED(",'architecture':'ConvNet','config':{'channels':1,'dilations':[1,64],'batchnorm':false,"
                    "'activation':'ReLU'},'weights':[0,0,0,0,0,0,0,0]"),
         "Layer 2: dilation 64"},
        {UNMEASURED(
             ",'architecture':'WaveNet','weights':[1,2,3,4,5,6,7,8,9,1],'config':{'head_scale':1,'layers':[" ARRAY(
                 "") "]" POST_HEAD("") ",'condition_dsp':" UNMEASURED("") "}"),
         "condition model:</p><ol"},
        {CONTAINER(SUBMODEL(0.5, UNMEASURED("")) "," SUBMODEL(1, CLIPPER(",'sample_rate':1000"))),
         "<dd>Linear, 2 taps; WaveNet, 1 channel</dd>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_quoted("model.nam", cases[i][0]);
        draw("tonewright report model.nam -o out.html", 0, "warning: the model was not measured: its sample rate");
        assert_page_has(cases[i][1]);
        assert_int_equal(count_in_page("<figure"), 0);
    }
    draw("tonewright report model.nam --quality 0 -o out.html", 0, "not measured");
    assert_page_has("Filter: 2 taps");
}

static void a_silent_model_gets_empty_charts(void **state)
{
    (void)state;
    save_quoted("model.nam", FILTER(",'weights':[0,0]"));
    draw("tonewright report model.nam -o out.html", 0, "silent");
    assert_int_equal(count_in_page(">Nothing to measure<"), 5);
    assert_int_equal(count_in_page("nan%"), 0);
}

static void text_from_files_and_their_names_is_escaped(void **state)
{
    (void)state;
    skip_on_windows("no name there has < or >");
    save_quoted("<i>\xFF.nam", LOW_PASS(",'metadata':{'name':'<b a=\\u0027\\u0022>&%s\\u001b\\u202eé','<i>':'<i>'}"));
    draw("tonewright report '<i>'*.nam -o out.html", 0, NULL);
    assert_page_has("<h1>&#60;b a=&#39;&#34;&#62;&#38;%s\\x1B\\xE2\\x80\\xAEé</h1>");
    assert_page_has("&#60;i&#62;\\xFF.nam");
    assert_int_equal(count_in_page("<i>"), 0);
}

static void a_bank_gets_every_view_with_true_numbers(void **state)
{
    (void)state;
    built_bank bank = build_bank(default_bank_recipe());
    poke_bank_float(&bank, bank.base.values_offset + 4, -64);
    save_bytes("edited.nofs", bank.data, bank.size);
    draw("tonewright report edited.nofs -o out.html", 0, NULL);
    char total[96];
    snprintf(total, sizeof total, "<th>total</th><td class='n'>%zu,%03zu</td><td class='n'>100.0%%", bank.size / 1000,
             bank.size % 1000);
    assert_int_equal(count_in_page(total), 2);
    assert_int_equal(count_in_page("</a><code>"), bank.sections[2].record_count);
    assert_int_equal(count_in_page("<div class='strip'>"), 4 + bank.style_count);
    assert_page_has("<rect class='below' x='1' width='1' height='1' opacity='1.00'><title>1: -64<");
    assert_page_has("<dt>vowel</dt><dd><span><b>p0</b>shared_0</span><span><b>p2</b>shared_2</span>");
    assert_page_has("Block 1: ");
    size_t tensors = 0;
    for (size_t i = 0; i < bank.sections[2].record_count; i++) {
        tensors += bank.sections[2].records[i].kind == BUILT_QUANTISED;
    }
    snprintf(total, sizeof total, "<th>2 timbre</th><td class='n'>%zu</td>", tensors);
    assert_page_has(total);
    free_bank(&bank);

    draw("tonewright report a.nofs edited.nofs -o out.html", 0, NULL);
    assert_page_has("They share a backbone");
    assert_page_has("<small>voice</small> base</th><td colspan='2'>distance 6");
    assert_page_has("<dt>distance</dt>");
    assert_page_has("<dt>cosine</dt>");
    assert_page_has("<main>\n<section id='differences'>");
    assert_page_has(">base</a><i class='sign differs'");
    assert_int_equal(count_in_page("<i class='sign differs'"), 2); // That array's strip in each bank, and no other.
    bank_recipe renamed = default_bank_recipe();
    renamed.name = "Another";
    save_bank("renamed.nofs", renamed);
    draw("tonewright report a.nofs renamed.nofs -o out.html", 0, NULL);
    assert_page_has("<th>Name<i class='sign differs'");
    assert_page_has("<th>Vendor</th>");
    draw("tonewright report a.nofs a.nofs -o out.html", 0, NULL);
    assert_page_has("The banks are the same.");
}

static void a_40_megabyte_bank_stays_under_3(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
#ifdef TW_SANITIZED
    recipe.weight_bytes = 2000000; // The same records, in a fraction of the time.
#else
    recipe.weight_bytes = 40000000;
#endif
    save_bank("large.nofs", recipe);
    draw("tonewright report large.nofs -o out.html && rm large.nofs", 0, NULL);
    assert_int_equal(count_in_page("Left out"), 0);
}

static void so_do_two_banks_of_countless_records(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    recipe.extra_records = 5000;
    save_bank("many.nofs", recipe);
    draw("tonewright report many.nofs many.nofs -o out.html", 0, NULL);
    assert_page_has("Left out, to keep the page small");
}

static void and_two_that_are_crowded_with_everything(void **state)
{
    (void)state;
    bank_recipe recipe = default_bank_recipe();
    recipe.crowd = (bank_crowd){.properties = 5000,
                                .settings = 1000,
                                .styles = 1000,
                                .dictionaries = 1000,
                                .symbols = 9,
                                .nesting = 250,
                                .name_size = 200};
    save_bank("crowded.nofs", recipe);
    recipe.voice_seed = 2;
    save_bank("another.nofs", recipe);
    draw("tonewright report crowded.nofs another.nofs -o out.html", 0, "not in the index");
    assert_page_has("Left out, to keep the page small");
}

static void a_decimal_comma_changes_no_page(void **state)
{
    (void)state;
    use_decimal_comma();
    setlocale(LC_NUMERIC, "C");
    // With LOCPATH set, glibc's newlocale() leaks a copy of it.
    run("export ASAN_OPTIONS=detect_leaks=0; for file in clipper.nam a.nofs; do tonewright report $file -o out.html "
        "&& " WITH_DECIMAL_COMMA "tonewright report $file -o - | cmp - out.html || exit 1; done",
        0, NULL);
}

static void a_damaged_file_is_drawn_but_fails(void **state)
{
    (void)state;
    draw("head -c 5000 a.nofs >cut.nofs && tonewright report a.nofs cut.nofs -o out.html", 1,
         "cut.nofs: drawn as far as it parses");
    assert_page_has("it is cut off <a href='#map1' data-at='8'>");
    assert_page_has("id='voice'");
    assert_page_has("<h3 class='source'>a.nofs</h3><dl class='facts'>");
    assert_page_has("cut.nofs does not open, so it has only a byte map and is not compared");
    assert_int_equal(count_in_page("id='differences'"), 0);
}

static void what_cannot_be_drawn_leaves_an_earlier_page_alone(void **state)
{
    (void)state;
    static const struct {
        const char *arguments;
        int status;
        const char *complaint;
    } cases[] = {
        {"absent.nam -o out.html", 1, "absent.nam: cannot open the file"},
        {"filter.nam broken.nam -o out.html", 1, "broken.nam: "},
        {"junk.namb -o out.html", 1, "[E1202]"},
        {"junk.nofs -o out.html", 1, "not a voicebank"},
        {"empty.nofs -o out.html", 1, "empty"},
        {"voice.json -o out.html", 1, "voice show"},
        {"filter.nam -o filter.nam", 1, "filter.nam"},
        {"filter.nam -o clipper.nam", 2, "should end in .html"},
        {"filter.nam", 2, "-o OUT.html"},
        {"filter.nam a.nofs -o out.html", 2, "only one of"},
        {"a.nofs absent.nam -o out.html", 1, "absent.nam: cannot open the file"},
        {"a.nofs a.nofs a.nofs -o out.html", 2, "up to 2 voicebanks"},
    };
    run("echo earlier >out.html && head -c 40 filter.nam >broken.nam && echo some junk | tee junk.namb >junk.nofs && "
        ": >empty.nofs && tonewright voice export a.nofs -o voice.json",
        0, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[128];
        snprintf(line, sizeof line, "tonewright report %s", cases[i].arguments);
        run(line, cases[i].status, cases[i].complaint);
    }
    run("cat out.html", 0, NULL);
    assert_string_equal(printed, "earlier\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_amp_gets_its_facts_layers_and_charts),
        cmocka_unit_test(metadata_is_put_in_words_and_its_absence_too),
        cmocka_unit_test(a_standard_capture_is_the_unit_of_cost),
        cmocka_unit_test(several_amps_are_overlaid_and_told_apart),
        cmocka_unit_test(breakup_beyond_the_levels_played_is_put_in_words),
        cmocka_unit_test(every_architecture_has_a_diagram),
        cmocka_unit_test(a_silent_model_gets_empty_charts),
        cmocka_unit_test(text_from_files_and_their_names_is_escaped),
        cmocka_unit_test(a_bank_gets_every_view_with_true_numbers),
        cmocka_unit_test(a_40_megabyte_bank_stays_under_3),
        cmocka_unit_test(so_do_two_banks_of_countless_records),
        cmocka_unit_test(and_two_that_are_crowded_with_everything),
        cmocka_unit_test(a_decimal_comma_changes_no_page),
        cmocka_unit_test(a_damaged_file_is_drawn_but_fails),
        cmocka_unit_test(what_cannot_be_drawn_leaves_an_earlier_page_alone),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, NULL);
}
