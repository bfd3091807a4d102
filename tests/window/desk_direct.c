#include "window/desk.h"

#include "support/test.h"

static panel *opened;
static double now;

const panel *desk_open(const window_options *options)
{
    opened = panel_create(options);
    assert_non_null(opened);
    return opened;
}

void desk_close(void)
{
    panel_free(opened);
    opened = NULL;
}

void desk_settle(void)
{
    now += 0.1;
    player_work(opened->player);
    panel_refresh(opened, now);
}

void desk_mouse(mouse_action action, point where, bool shift)
{
    static double click_time;
    click_time++;
    input_move(opened, where, shift);
    for (int i = action == DOUBLE_CLICK ? 2 : action == CLICK; i > 0; i--) {
        input_press(opened, where, click_time);
        input_release(opened);
    }
    if (action == PRESS) {
        input_press(opened, where, click_time);
    } else if (action == RELEASE) {
        input_release(opened);
    } else if (action == RIGHT_CLICK) {
        input_right_click(opened, where);
    } else if (action == WHEEL_UP || action == WHEEL_DOWN) {
        input_scroll(opened, where, action == WHEEL_UP ? 1 : -1, shift);
    }
    desk_settle();
}

void desk_key(input_key key)
{
    input_press_key(opened, key);
    desk_settle();
}

void desk_type(const char *text)
{
    for (; *text != '\0'; text++) {
        input_type(opened, (char[]){*text, '\0'});
    }
    desk_settle();
}
