// The scenarios in a real window on Windows, whose input goes through the system's queue and this program's own loop.
#include "support/test.h"
#include "window/desk.h"
#include "window/messages.h"

#include <math.h>

#undef DOUBLE_CLICK // From <windows.h>.

static const float SCALE = 0.5F; ///< A click that ignores it would miss, and it is the quickest to draw.

static window *opened;

static HWND native(void)
{
    return (HWND)window_native(opened); // NOLINT(performance-no-int-to-ptr)
}

const panel *desk_open(const window_options *options)
{
    window_options scaled = *options;
    const char *why = NULL;
    scaled.scale = (double)SCALE;
    opened = window_open(&scaled, &why);
    if (opened == NULL) {
        fail_msg("%s", why);
    }
    SetForegroundWindow(native());
    desk_settle();
    return window_panel(opened);
}

void desk_close(void)
{
    mouse_event(MOUSEEVENTF_LEFTUP, 0, 0, 0, 0);
    window_close(opened);
    opened = NULL;
}

void desk_settle(void)
{
    handle_messages();
    window_idle(opened);
    player_work(window_panel(opened)->player);
    window_idle(opened);
}

void desk_mouse(mouse_action action, point where, bool shift)
{
    enum { CLICKED = MOUSEEVENTF_LEFTDOWN | MOUSEEVENTF_LEFTUP };
    static const DWORD events[] = {[CLICK] = CLICKED,
                                   [DOUBLE_CLICK] = CLICKED,
                                   [RIGHT_CLICK] = MOUSEEVENTF_RIGHTDOWN | MOUSEEVENTF_RIGHTUP,
                                   [PRESS] = MOUSEEVENTF_LEFTDOWN,
                                   [RELEASE] = MOUSEEVENTF_LEFTUP,
                                   [MOVE] = MOUSEEVENTF_MOVE,
                                   [WHEEL_UP] = MOUSEEVENTF_WHEEL,
                                   [WHEEL_DOWN] = MOUSEEVENTF_WHEEL};
    const point last = window_panel(opened)->last_click.where;
    if (hypotf(where.x - last.x, where.y - last.y) < 4) {
        where.x += 8; // Or it would make a double click.
    }
    POINT on_screen = {lroundf(where.x * SCALE), lroundf(where.y * SCALE)};
    ClientToScreen(native(), &on_screen);
    keybd_event(VK_SHIFT, 0, shift ? 0 : KEYEVENTF_KEYUP, 0);
    SetCursorPos(on_screen.x, on_screen.y);
    for (int i = action == DOUBLE_CLICK ? 2 : 1; i > 0; i--) {
        mouse_event(events[action], 0, 0, (DWORD)(action == WHEEL_DOWN ? -WHEEL_DELTA : WHEEL_DELTA), 0);
    }
    desk_settle();
    keybd_event(VK_SHIFT, 0, KEYEVENTF_KEYUP, 0);
}

static void press(WORD key, WORD code, DWORD flags)
{
    INPUT inputs[] = {{.type = INPUT_KEYBOARD, .ki = {.wVk = key, .wScan = code, .dwFlags = flags}},
                      {.type = INPUT_KEYBOARD, .ki = {.wVk = key, .wScan = code, .dwFlags = flags | KEYEVENTF_KEYUP}}};
    assert_int_equal(SendInput(COUNT_OF(inputs), inputs, sizeof *inputs), COUNT_OF(inputs));
}

void desk_key(input_key key)
{
    static const WORD keys[] = {
        [KEY_ENTER] = VK_RETURN, [KEY_ESCAPE] = VK_ESCAPE, [KEY_BACKSPACE] = VK_BACK, [KEY_END] = VK_END};
    press(keys[key], (WORD)MapVirtualKeyW(keys[key], MAPVK_VK_TO_VSC), 0);
    desk_settle();
}

void desk_type(const char *text)
{
    wchar_t wide[TW_PATH_SIZE];
    assert_true(MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, TW_PATH_SIZE) > 0);
    for (const wchar_t *unit = wide; *unit != L'\0'; unit++) {
        press(0, *unit, KEYEVENTF_UNICODE);
    }
    desk_settle();
}
