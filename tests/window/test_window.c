// The real window, on a virtual screen.
#include "os/clock.h"
#include "os/thread.h"
#include "player/stage.h"
#include "window/desk.h"
#include "window/screen.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdatomic.h>

enum { ACCENT = 0xFFAE42, ALARM = 0xFF6257 };

static child server;
static atomic_bool stopping;

/// Waits until the window has this colour at a point of the layout.
static void await_colour(window *opened, double scale, point where, unsigned long colour)
{
    Display *display = XOpenDisplay(NULL);
    unsigned long found = 0;
    for (unsigned waits = 0; found != colour; keep_waiting(&waits, "the window to be drawn")) {
        window_idle(opened);
        XWindowAttributes attributes;
        XGetWindowAttributes(display, window_native(opened), &attributes);
        if (attributes.map_state == IsViewable && attributes.width == (int)window_size_at(scale).width) {
            XImage *image = XGetImage(display, window_native(opened), (int)((double)where.x * scale),
                                      (int)((double)where.y * scale), 1, 1, AllPlanes, ZPixmap);
            found = XGetPixel(image, 0, 0) & 0xFFFFFFU;
            XDestroyImage(image);
        }
    }
    XCloseDisplay(display);
}

static void *play_loudly(void *playing)
{
    while (!stopping) {
        float samples[BLOCK] = {1.5F, 1.5F, 1.5F, 1.5F};
        player_process(playing, (const float *[]){samples}, (float *[]){samples}, BLOCK);
        tw_sleep(3);
    }
    return NULL;
}

static void windows_open_and_close_while_it_plays(void **state)
{
    (void)state;
    const point logo = {30, 21};
    const point clip_light = {179, 577};
    player *quiet = start_bare((player_options){0});
    player *loud = start_bare((player_options){0});
    const char *why = NULL;
    window *staying = window_open(&(window_options){.player = quiet}, &why);
    assert_non_null(staying);
    tw_thread audio;
    assert_true(tw_thread_start(&audio, play_loudly, loud));
    for (int scale = 1; scale <= 2; scale++) {
        window *opened = window_open(&(window_options){.player = loud, .scale = scale}, &why);
        assert_non_null(opened);
        await_colour(opened, scale, clip_light, ALARM);
        await_colour(opened, scale, logo, ACCENT);
        window_idle(staying);
        window_close(opened);
    }
    stopping = true;
    tw_thread_join(&audio);

    window_set_visible(staying, false);
    window_set_scale(staying, 0.75);
    window_set_visible(staying, true);
    await_colour(staying, 0.75, logo, ACCENT);
    window_close(staying);
    player_free(quiet);
    player_free(loud);
}

static void assert_refused(const char *reason)
{
    player *playing = start_bare((player_options){0});
    const char *why = NULL;
    assert_null(window_open(&(window_options){.player = playing}, &why));
    assert_contains(why, reason);
    assert_int_equal(window_size_at(0).width, WINDOW_WIDTH);
    player_free(playing);
}

static void what_is_missing_is_named(void **state)
{
    (void)state;
    save_quoted("no-fonts.conf", "<fontconfig><cachedir>.</cachedir></fontconfig>");
    char path[TW_PATH_SIZE];
    assert_true(tw_real_path("no-fonts.conf", path));
    setenv("FONTCONFIG_FILE", path, 1);
    assert_refused("needs a font");

    static child without_opengl;
    start_screen(&without_opengl, "-extension GLX");
    assert_refused("needs OpenGL");
    child_finish(&without_opengl, SIGTERM);

    unsetenv("DISPLAY");
    assert_refused("needs an X11 display");
}

int main(void)
{
    prepare_stage("test_window");
    require_programs("Xvfb xdotool");
    start_screen(&server, "");
    const struct CMUnitTest tests[] = {cmocka_unit_test(windows_open_and_close_while_it_plays),
                                       cmocka_unit_test(what_is_missing_is_named)};
    int failed = run_scenarios();
    failed += cmocka_run_group_tests(tests, NULL, NULL);
    child_finish(&server, SIGTERM);
    return failed;
}
