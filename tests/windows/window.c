// The window on Windows: the scenarios of every system, with real input, and what is special here.
#include "player/stage.h"
#include "plugin/window/browser.h"
#include "window/desk.h"
#include "window/messages.h"

#include <stdio.h>

#define NAME "\xD0\xAF\xE3\x82\xA2\xF0\x9F\x8E\xB8" // No one code page has all three.

static player *playing;
static panel *shown;

static int open_window(void **state)
{
    (void)state;
    playing = start_bare((player_options){.host_works = true});
    shown = (panel *)(uintptr_t)desk_open(&(window_options){.player = playing}); // NOLINT(performance-no-int-to-ptr)
    browser_open(shown, PAGE_CHOOSE, PLAYER_MODEL);
    desk_mouse(CLICK, (point){500, 20}, false);
    return 0;
}

static int close_window(void **state)
{
    (void)state;
    desk_close();
    player_free(playing);
    return 0;
}

static void a_path_is_typed_in_any_script_and_with_backslashes(void **state)
{
    (void)state;
    run("mkdir -p \"$WINEPREFIX/drive_c/" NAME "\" && cp half.nam \"$WINEPREFIX/drive_c/" NAME "/" NAME ".nam\"", 0,
        NULL);
    desk_type("c:\\" NAME "\\" NAME ".nam");
    desk_key(KEY_ENTER);
    assert_string_equal(shown->asked_for[PLAYER_MODEL], "C:/" NAME "/" NAME ".nam");
    assert_near(gain_of(playing), 0.5, 1e-4);
}

static void a_path_is_pasted_as_explorer_copies_it(void **state)
{
    (void)state;
    static const wchar_t path[] = L"\"C:\\My amps\\a.nam\"";
    HGLOBAL copy = GlobalAlloc(GMEM_FIXED, sizeof path);
    assert_true(OpenClipboard(NULL) && EmptyClipboard() &&
                SetClipboardData(CF_UNICODETEXT, memcpy(copy, path, sizeof path)) && CloseClipboard());
    keybd_event(VK_CONTROL, 0, 0, 0);
    keybd_event('V', (BYTE)MapVirtualKeyW('V', MAPVK_VK_TO_VSC), 0, 0);
    keybd_event('V', (BYTE)MapVirtualKeyW('V', MAPVK_VK_TO_VSC), KEYEVENTF_KEYUP, 0);
    keybd_event(VK_CONTROL, 0, KEYEVENTF_KEYUP, 0);
    desk_settle();
    assert_string_equal(shown->browser.field.text, "C:\\My amps\\a.nam");
}

static void the_drives_are_above_all_folders(void **state)
{
    (void)state;
    const browser *files = &shown->browser;
    browser_enter_folder(shown, "C:/windows");
    browser_go_up(shown);
    assert_string_equal(files->list.path, "C:/");
    browser_go_up(shown);
    assert_string_equal(files->list.path, COMPUTER);
    assert_string_equal(browser_entry(files, 0)->name, "C:");
    browser_take_row(shown, 0);
    assert_string_equal(files->list.path, "C:/");
}

static void the_keys_are_the_hosts_except_while_typing(void **state)
{
    (void)state;
    desk_close();
    HWND host =
        CreateWindowW(L"EDIT", L"", WS_POPUP | WS_VISIBLE | WS_CLIPCHILDREN, 0, 0, 600, 400, NULL, NULL, NULL, NULL);
    const panel *inside = desk_open(&(window_options){.player = playing, .parent = (uintptr_t)host});
    assert_ptr_equal(GetFocus(), host);
    browser_open((panel *)(uintptr_t)inside, PAGE_CHOOSE, PLAYER_MODEL); // NOLINT(performance-no-int-to-ptr)
    desk_mouse(CLICK, (point){500, 20}, false);
    desk_type("ours");
    assert_string_equal(inside->browser.field.text, "ours");
    desk_key(KEY_ESCAPE);
    desk_key(KEY_ESCAPE);
    desk_type("theirs");
    char typed[16];
    GetWindowTextA(host, typed, sizeof typed);
    assert_contains(typed, "theirs");
    desk_close();
    DestroyWindow(host);
}

int main(void)
{
    prepare_stage("windows_window");
#define WITH_WINDOW(name) cmocka_unit_test_setup_teardown(name, open_window, close_window)
    const struct CMUnitTest tests[] = {WITH_WINDOW(a_path_is_typed_in_any_script_and_with_backslashes),
                                       WITH_WINDOW(a_path_is_pasted_as_explorer_copies_it),
                                       WITH_WINDOW(the_drives_are_above_all_folders),
                                       WITH_WINDOW(the_keys_are_the_hosts_except_while_typing)};
    const int failed = run_scenarios();
    return failed + cmocka_run_group_tests(tests, NULL, NULL);
}
