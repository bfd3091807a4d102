// The pages in a real browser.
#include "report/browser.h"
#include "report/models.h"
#include "support/bank_writer.h"
#include "support/play.h"
#include "support/shell.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define HOSTILE "</script><img src=x onerror=console.log(1)><!--"

enum { DESKTOP = 1200, PHONE = 360 };

static const char PATH_SHOWN[] =
    "[...document.querySelectorAll('#map0 .caption b')].map(name => name.textContent).join('/')";

static const char TABLE_SHOWN[] =
    "[...document.querySelector('.map tbody').rows]"
    ".map(row => [...row.cells].map(cell => cell.textContent).join('\\t') + '\\n').join('')";

/// On the screen, each level's boxes follow one another from edge to edge, and the page needs no sideways scrolling.
static const char FITS[] = "document.documentElement.scrollWidth <= innerWidth && "
                           "[...document.querySelectorAll('.level > svg')].every(level => {"
                           "  let reached = 0;"
                           "  return [...level.querySelectorAll('.body')].every(({x, width}) => {"
                           "    const gap = x.baseVal.value - 1 - reached;"
                           "    reached += width.baseVal.value + 2;"
                           "    return Math.abs(gap) < 0.1 && width.baseVal.value > 12;"
                           "  }) && Math.abs(reached - level.clientWidth) < 1;"
                           "})";

static built_bank bank;

static int start(void **state)
{
    (void)state;
    enter_empty_folder("browser");
    save_quoted("clipper.nam", CLIPPER(",'metadata':{'name':'" HOSTILE "'}"));
    bank_recipe recipe = default_bank_recipe();
    bank = build_bank(recipe);
    save_bytes("a.nofs", bank.data, bank.size);
    recipe.name = HOSTILE;
    recipe.styles = (const char *const[]){"Soft", HOSTILE, NULL};
    built_bank other = build_bank(recipe);
    save_bytes("b.nofs", other.data, other.size);
    free_bank(&other);
    run("tonewright convert clipper.nam amp.namb 2>/dev/null && tonewright report amp.namb -o amp.html && "
        "tonewright report a.nofs b.nofs -o banks.html",
        0, "b.nofs: warning: check 22"); // The spaces in that style's name.
    browser_start();
    return 0;
}

static int stop(void **state)
{
    (void)state;
    browser_stop();
    free_bank(&bank);
    return 0;
}

static void assert_in_order(const char *path)
{
    assert_string_equal(browser_evaluate(PATH_SHOWN), path);
    assert_string_equal(browser_evaluate(FITS), "true");
    assert_string_equal(browser_take_complaints(), "");
}

static const char *text_of(const char *selector)
{
    char script[256];
    snprintf(script, sizeof script, "document.querySelector('%s').textContent", selector);
    return browser_evaluate(script);
}

/// The first must be wholly in the window, and within a finger's reach or two of the second.
static void assert_shown_beside(const char *selector, const char *neighbour)
{
    char script[640];
    snprintf(script, sizeof script,
             "{ const [a, b] = ['%s', '%s'].map(selector => document.querySelector(selector).getBoundingClientRect());"
             "a.width > 0 && a.left >= 0 && a.right <= innerWidth && a.top >= 0 && a.bottom <= innerHeight && "
             "Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < 70 }",
             selector, neighbour);
    assert_string_equal(browser_evaluate(script), "true");
}

static void errors_in_a_page_are_noticed(void **state)
{
    (void)state;
    run("echo '<!DOCTYPE html><script>console.error(\"logged\"); missing()</script><img src=absent>' >bad.html", 0,
        NULL);
    browser_open("bad.html", DESKTOP, false);
    const char *heard = browser_take_complaints();
    assert_contains(heard, "logged");
    assert_contains(heard, "missing is not defined");
    assert_contains(heard, "ERR_FILE_NOT_FOUND");
}

static void clicks_zoom_down_to_a_tensor_and_back(void **state)
{
    (void)state;
    for (int phone = 0; phone < 2; phone++) {
        browser_open("amp.html", phone ? PHONE : DESKTOP, phone);
        assert_in_order("amp.namb");
        assert_string_equal(browser_evaluate("getComputedStyle(document.body).color.split(',')[0]"),
                            phone ? "rgb(232" : "rgb(28");
        browser_click(".box", "weights");
        assert_in_order("amp.namb/weights");
        browser_click(".box", "arrays.0");
        browser_click(".map button", "layers.0");
        assert_in_order("amp.namb/weights/arrays.0/layers.0");
        // The convolution's one weight is the clipper's gain, four bytes after the array's first.
        assert_contains(browser_evaluate(TABLE_SHOWN), "\t+0\t4\t20.0%\t10\n");
        browser_click(".box", "header");
        assert_in_order("amp.namb/header");
        assert_contains(browser_evaluate(TABLE_SHOWN), "sample_rate\t0x40\t+64\t4\t5.0%\t48000");
        browser_click(".box", "header");
        assert_in_order("amp.namb");
    }
}

static void a_level_says_when_it_is_not_to_scale(void **state)
{
    (void)state;
    static const char last_caption[] =
        "[...document.querySelectorAll('.caption')].at(-1).textContent.includes('not to scale')";
    browser_open("amp.html", DESKTOP, false);
    browser_click(".box", "header");
    assert_string_equal(browser_evaluate(last_caption), "true");
    browser_click(".box", "weights");
    assert_string_equal(browser_evaluate(last_caption), "false");
    assert_string_equal(browser_evaluate("{ const [array, scale] = document.querySelectorAll('.level + .level .body');"
                                         "((array.getBBox().width + 2) / (scale.getBBox().width + 2)).toFixed(2) }"),
                        "7.00");
}

static void the_keyboard_zooms_and_reads_charts(void **state)
{
    (void)state;
    browser_open("amp.html", DESKTOP, false);
    browser_evaluate("document.querySelector('.box[tabindex=\"0\"]').focus()");
    browser_press("Enter");
    assert_in_order("amp.namb/header");
    static const char *const keys[] = {"ArrowRight", "ArrowRight", "ArrowRight",
                                       "ArrowRight", "ArrowDown",  "ArrowDown"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        browser_press(keys[i]);
    }
    assert_in_order("amp.namb/weights/arrays.0");
    browser_press("Escape");
    assert_in_order("amp.namb/weights");

    browser_evaluate("document.querySelector('.plot > svg').focus()");
    browser_press("Home");
    assert_contains(browser_evaluate("[...document.querySelectorAll('output')].map(e => e.value).join()"),
                    "20 Hz,20 dB,20 dB,");
}

static void readouts_are_beside_the_selection_on_a_phone(void **state)
{
    (void)state;
    browser_open("amp.html", PHONE, false);
    browser_click(".box", "header");
    browser_click(".box", "crc32");
    assert_contains(text_of(".detail"), "crc324 bytes at 0x18 (+24)");
    assert_shown_beside(".detail", ".box:focus");
    browser_press("ArrowRight");
    browser_press("ArrowRight");
    assert_string_equal(text_of(".map .readout"), "version_str32 bytes at 0x20 (+32)");
    assert_shown_beside(".map .readout", ".box:focus");

    browser_evaluate("document.querySelector('.plot > svg').focus({preventScroll: true})");
    static const char *const keys[] = {"ArrowRight", "Home", "End"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        browser_press(keys[i]);
        assert_shown_beside(".reading .readout", ".reading .cursor");
    }
    assert_string_equal(browser_take_complaints(), "");
}

static void the_place_in_a_map_outlasts_back_and_reload(void **state)
{
    (void)state;
    static const char other_map[] = "#map1 .level:last-child .caption b";
    static const char link_is_shown[] = "{ const {top} = document.querySelector('.strip a').getBoundingClientRect();"
                                        "top > 0 && top < innerHeight }";
    browser_open("banks.html", DESKTOP, false);
    browser_click("#map1 .box", "section 2");
    browser_click(".strip a", "");
    char zoomed[256];
    snprintf(zoomed, sizeof zoomed, "%s", browser_evaluate(PATH_SHOWN));
    assert_contains(zoomed, "/record ");
    assert_string_equal(browser_evaluate(link_is_shown), "false");

    browser_reload();
    assert_in_order(zoomed);
    assert_string_equal(text_of(other_map), "section 2");
    browser_back();
    assert_in_order("a.nofs");
    assert_string_equal(browser_evaluate(link_is_shown), "true");
    browser_back();
    assert_string_equal(text_of(other_map), "b.nofs");

    // As when the address is passed on: there is no history, and the page starts at its top.
    browser_click(".strip a", "");
    browser_evaluate("history.replaceState(null, ''); history.scrollRestoration = 'manual'");
    browser_reload();
    assert_in_order(zoomed);
    assert_shown_beside("#map0 .level:last-child", "#map0 .level:last-child");
    browser_evaluate("new Promise(done => { onhashchange = () => done(); location.hash = '#map0/0/length/999' })");
    assert_in_order("a.nofs/header");
}

static void compared_amps_can_be_read_on_a_phone(void **state)
{
    (void)state;
    save_quoted("A_capture_with_a_name_as_long_as_those_that_people_really_share_with_each_other.nam",
                LOW_PASS(",'sample_rate':4000"));
    run("tonewright report A_capture* amp.namb -o amps.html", 0, NULL);
    browser_open("amps.html", PHONE, false);
    assert_string_equal(
        browser_evaluate(
            "{ const table = document.querySelector('#sound .scroll'); table.scrollWidth <= table.clientWidth }"),
        "true");
    // The first curve ends at 1.8 kHz, which must not keep the rest of the second from being read.
    browser_evaluate("document.querySelector('.plot > svg').focus()");
    browser_press("End");
    assert_contains(browser_evaluate("[...document.querySelectorAll('output')].map(e => e.value).join()"),
                    " Hz,–,0 dB,");
    assert_string_equal(browser_take_complaints(), "");
}

static void a_bank_has_runs_marks_and_links_into_its_map(void **state)
{
    (void)state;
    browser_open("banks.html", DESKTOP, false);
    assert_in_order("a.nofs");
    assert_string_equal(browser_evaluate("getComputedStyle(document.querySelector('.run .body')).strokeDasharray"),
                        "5px, 3px");
    assert_contains(browser_evaluate("document.querySelector('.run').textContent"), " elided, ");
    assert_contains(browser_evaluate("document.querySelector('.box:has(.differs)').textContent"), "differs");
    browser_click(".strip a", "base");
    char expected[64];
    snprintf(expected, sizeof expected, "/record %zu: base", bank.base.index);
    assert_contains(browser_evaluate(PATH_SHOWN), expected);
    snprintf(expected, sizeof expected, "payload\t0x%zX\t+20\t132", bank.base.payload_offset);
    assert_contains(browser_evaluate(TABLE_SHOWN), expected);

    browser_open("banks.html", PHONE, true);
    browser_click(".box", "section 2");
    browser_click(".box", "value");
    assert_in_order("a.nofs/section 2/value");
}

static void a_damaged_file_opens_at_its_fault(void **state)
{
    (void)state;
    run("head -c -6 amp.namb >cut.namb && tonewright report cut.namb -o cut.html", 1, "[E1201]");
    browser_open("cut.html", PHONE, false);
    assert_in_order("cut.namb/weights/arrays.0");
    assert_contains(text_of(".detail"), "Cut off after 2 of its 4 bytes; 1 later tensor missing");
    assert_contains(text_of(".box.missing"), "missing, 6 bytes");
    browser_click(".box", "header");
    browser_click(".findings a", "Show the cut");
    assert_in_order("cut.namb/weights/arrays.0");
}

static void names_stay_text(void **state)
{
    (void)state;
    browser_open("amp.html", PHONE, false);
    assert_string_equal(browser_evaluate("document.querySelector('h1').textContent"), HOSTILE);
    browser_open("banks.html", DESKTOP, false);
    browser_click("a[href='#map1']", "<img");
    assert_contains(browser_evaluate("document.querySelector('#map1 .level:last-child b').textContent"), HOSTILE);
    assert_string_equal(browser_evaluate("/^#map1(\\/\\d+)+$/.test(location.hash)"), "true");
    assert_string_equal(browser_evaluate("document.images.length + ' ' + document.scripts.length"), "0 2");
    assert_string_equal(browser_take_complaints(), "");
}

static void open_collection(int width)
{
    run("mkdir -p amps", 0, NULL);
    save_quoted("amps/a.nam", SHAPER("Tanh", 30, 1, ",'metadata':{'name':'" HOSTILE "'}"));
    save_quoted("amps/b.nam", SHAPER("Tanh", 1, 1, ""));
    save_quoted("amps/c.nam", SHAPER("Tanh", 300, 1, ""));
    save_quoted("amps/d.nam", SHAPER("Tanh", 300, 0.5, ""));
    save_quoted("amps/e.nam", SHAPER("Tanh", 1, 0, ""));
    run("tonewright report amps -o collection.html", 0, "silent");
    browser_open("collection.html", width, false);
}

/// The first letter of each row that is shown, as a capital if it is chosen.
static const char *rows_shown(void)
{
    return browser_evaluate("[...document.querySelectorAll('tbody tr:not([hidden])')].map(row => "
                            "row.matches('.chosen') ? row.textContent[0].toUpperCase() : row.textContent[0]).join('')");
}

static void a_collection_is_sorted_and_filtered(void **state)
{
    (void)state;
    open_collection(DESKTOP);
    assert_string_equal(rows_shown(), "abcde");
    browser_click("thead button", "Loudness");
    assert_string_equal(rows_shown(), "cadbe");
    browser_click("thead button", "Loudness");
    assert_string_equal(rows_shown(), "bdace");
    browser_reload();
    assert_string_equal(rows_shown(), "bdace");
    browser_click("input", "");
    browser_evaluate("document.execCommand('insertText', false, 'IMG nam')");
    assert_string_equal(rows_shown(), "a");
    assert_string_equal(browser_evaluate("document.querySelectorAll('.passed').length + ' ' + document.images.length"),
                        "3 0");
    assert_string_equal(browser_take_complaints(), "");
}

static void a_mark_on_the_map_finds_its_row(void **state)
{
    (void)state;
    open_collection(PHONE);
    browser_click(".mark[data-row='0']", "");
    assert_string_equal(rows_shown(), "Abcde");
    assert_contains(browser_evaluate("document.querySelector('.readout').textContent"), HOSTILE);
    browser_click(".mark[data-row='3']", ""); // The two duplicates lie on one spot, and take turns.
    const bool c_is_first = strcmp(rows_shown(), "abCde") == 0;
    browser_click(".mark[data-row='3']", "");
    assert_string_equal(rows_shown(), c_is_first ? "abcDe" : "abCde");
    browser_click("tbody th", "b.nam");
    assert_contains(browser_evaluate("document.querySelector('.readout').textContent"), "b.namDrive 0.2 dB");
    assert_string_equal(browser_evaluate(FITS), "true");
    assert_string_equal(browser_take_complaints(), "");
}

int main(void)
{
    if (!browser_is_installed()) {
        puts("Skipped: there is no chromium on PATH.");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_in_a_page_are_noticed),
        cmocka_unit_test(clicks_zoom_down_to_a_tensor_and_back),
        cmocka_unit_test(a_level_says_when_it_is_not_to_scale),
        cmocka_unit_test(the_keyboard_zooms_and_reads_charts),
        cmocka_unit_test(readouts_are_beside_the_selection_on_a_phone),
        cmocka_unit_test(the_place_in_a_map_outlasts_back_and_reload),
        cmocka_unit_test(compared_amps_can_be_read_on_a_phone),
        cmocka_unit_test(a_bank_has_runs_marks_and_links_into_its_map),
        cmocka_unit_test(a_damaged_file_opens_at_its_fault),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(a_collection_is_sorted_and_filtered),
        cmocka_unit_test(a_mark_on_the_map_finds_its_row),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
