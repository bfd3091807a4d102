#include "os/clock.h"
#include "window/desk.h"
#include "window/screen.h"

#include <math.h>

static const float SCALE = 1.5F; ///< Not 1, so that a click that ignores it would miss.

static window *opened;

const panel *desk_open(const window_options *options)
{
    window_options scaled = *options;
    const char *why = NULL;
    scaled.scale = (double)SCALE;
    opened = window_open(&scaled, &why);
    if (opened == NULL) {
        fail_msg("%s", why);
    }
    desk_settle();
    return window_panel(opened);
}

void desk_close(void)
{
    window_close(opened);
    opened = NULL;
    XDOTOOL("mouseup 1");
}

/// Once the server has answered a question, it has sent the window all earlier events.
void desk_settle(void)
{
    XDOTOOL("getmouselocation");
    window_idle(opened);
    player_work(window_panel(opened)->player);
    window_idle(opened);
}

void desk_mouse(mouse_action action, point where, bool shift)
{
    static const char *const commands[] = {[CLICK] = "click 1",       [DOUBLE_CLICK] = "click --repeat 2 --delay 1 1",
                                           [RIGHT_CLICK] = "click 3", [PRESS] = "mousedown 1",
                                           [RELEASE] = "mouseup 1",   [MOVE] = "",
                                           [WHEEL_UP] = "click 4",    [WHEEL_DOWN] = "click 5"};
    const point last = window_panel(opened)->last_click.where;
    if (hypotf(where.x - last.x, where.y - last.y) < 8) {
        tw_sleep(500); // Or it would make a double click.
    }
    XDOTOOL("%s mousemove --window %lu %ld %ld %s keyup shift", shift ? "keydown shift" : "",
            (unsigned long)window_native(opened), lroundf(where.x * SCALE), lroundf(where.y * SCALE), commands[action]);
    desk_settle();
}

void desk_key(input_key key)
{
    static const char *const names[] = {[KEY_ENTER] = "Return", [KEY_ESCAPE] = "Escape", [KEY_BACKSPACE] = "BackSpace", [KEY_END] = "End"};
    XDOTOOL("key %s", names[key]);
    desk_settle();
}

void desk_type(const char *text)
{
    XDOTOOL("type -- '%s'", text);
    desk_settle();
}
