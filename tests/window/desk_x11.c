#include "support/test.h"
#include "window/desk.h"
#include "window/screen.h"

#include <math.h>

static const float SCALE = 0.5F; ///< A click that ignores it would miss, and it is the quickest to draw.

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
    if (opened != NULL && window_panel(opened)->gesture.dragging) {
        xdotool("mouseup 1");
    }
    window_close(opened);
    opened = NULL;
}

void desk_settle(void)
{
    window_idle(opened);
    player_work(window_panel(opened)->player);
    window_idle(opened);
}

void desk_mouse(mouse_action action, point where, bool shift)
{
    static const char *const commands[] = {[CLICK] = "click --delay 0 1",
                                           [DOUBLE_CLICK] = "click --repeat 2 --delay 0 1",
                                           [RIGHT_CLICK] = "click --delay 0 3",
                                           [PRESS] = "mousedown 1",
                                           [RELEASE] = "mouseup 1",
                                           [MOVE] = "",
                                           [WHEEL_UP] = "click --delay 0 4",
                                           [WHEEL_DOWN] = "click --delay 0 5"};
    const point last = window_panel(opened)->last_click.where;
    if (hypotf(where.x - last.x, where.y - last.y) < 4) {
        where.x += 8; // Or it would make a double click.
    }
    xdotool("%s mousemove --window %lu %ld %ld %s %s", shift ? "keydown shift" : "",
            (unsigned long)window_native(opened), lroundf(where.x * SCALE), lroundf(where.y * SCALE), commands[action],
            shift ? "keyup shift" : "");
    desk_settle();
}

void desk_key(input_key key)
{
    static const char *const names[] = {
        [KEY_ENTER] = "Return", [KEY_ESCAPE] = "Escape", [KEY_BACKSPACE] = "BackSpace", [KEY_END] = "End"};
    xdotool("key --delay 0 %s", names[key]);
    desk_settle();
}

void desk_type(const char *text)
{
    xdotool("type --delay 0 -- '%s'", text);
    desk_settle();
}
