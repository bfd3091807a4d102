// The one escaper, and the library's errors that go through it.
#include "base/error.h"
#include "base/text.h"
#include "support/test.h"

// U+202E, which shows the text after it backwards. The linter would refuse it in a string.
static const char OVERRIDE[] = {(char)0xE2, (char)0x80, (char)0xAE, '\0'};

static tw_bytes bytes_of(const char *text)
{
    return (tw_bytes){(const uint8_t *)text, strlen(text)};
}

static void errors_show_controls_and_broken_utf8_as_escapes(void **state)
{
    (void)state;
    tw_error error;
    tw_error_set(&error, TW_ERR_INVALID, TW_NO_CODE, TW_NO_OFFSET, "é…%s\033\xC2\x9B\xC0\x80", OVERRIDE);
    assert_string_equal(error.message, "é…\\xE2\\x80\\xAE\\x1B\\xC2\\x9B\\xC0\\x80");
}

static void controls_can_be_kept_for_json(void **state)
{
    (void)state;
    tw_bytes rest = bytes_of(OVERRIDE);
    const tw_escaped next = tw_escape_next(&rest, TW_ESCAPE_BROKEN_UTF8);
    assert_string_equal(next.text, OVERRIDE);
    assert_int_equal(rest.size, 0);
}

static void text_may_hold_white_space_but_no_other_control(void **state)
{
    (void)state;
    assert_true(tw_is_text(bytes_of("é\t\r\n")));
    assert_false(tw_is_text(bytes_of("a\033")));
    assert_false(tw_is_text(bytes_of("a\xC3")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_show_controls_and_broken_utf8_as_escapes),
        cmocka_unit_test(controls_can_be_kept_for_json),
        cmocka_unit_test(text_may_hold_white_space_but_no_other_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
