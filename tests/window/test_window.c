// The real window, on a virtual screen.
#include "os/clock.h"
#include "os/thread.h"
#include "player/stage.h"
#include "window/desk.h"
#include "window/screen.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <stdatomic.h>

static const point LOGO = {30, 21}, CABINET_SWITCH = {840, 84};

static child server;
static atomic_bool stopping;

/// Waits until the window has this colour at a point of the layout.
static void await_colour(window *opened, double scale, point where, unsigned long colour)
{
    unsigned long found = 0;
    for (unsigned waits = 0; found != colour; keep_waiting(&waits, "the window to be drawn")) {
        window_idle(opened);
        found = colour_at(window_native(opened), (int)((double)where.x * scale), (int)((double)where.y * scale));
    }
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
    const point clip_light = {179, 577};
    player *quiet = start_bare((player_options){0});
    player *loud = start_bare((player_options){0});
    const char *why = NULL;
    window *staying = window_open(&(window_options){.player = quiet, .scale = 0.5}, &why);
    assert_non_null(staying);
    tw_thread audio;
    assert_true(tw_thread_start(&audio, play_loudly, loud));
    static const double scales[] = {1, 2};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const double scale = scales[i];
        window *opened = window_open(&(window_options){.player = loud, .scale = scale}, &why);
        assert_non_null(opened);
        await_colour(opened, scale, clip_light, ALARM);
        await_colour(opened, scale, LOGO, ACCENT);
        window_idle(staying);
        window_close(opened);
    }
    stopping = true;
    tw_thread_join(&audio);

    window_set_visible(staying, false);
    window_set_scale(staying, 0.75);
    window_set_visible(staying, true);
    await_colour(staying, 0.75, CABINET_SWITCH, ACCENT); // It lies beyond the old size.
    window_close(staying);
    player_free(quiet);
    player_free(loud);
}

static XImage *picture_of(window *opened, window_size size)
{
    window_idle(opened);
    xdotool("getmouselocation"); // A small image may still be on its way to the server.
    return XGetImage(display, window_native(opened), 0, 0, size.width, size.height, AllPlanes, ZPixmap);
}

static void repainting_parts_gives_the_same_picture(void **state)
{
    (void)state;
    const double scale = 0.75;
    const window_size size = window_size_at(scale);
    player *playing = start_bare((player_options){.host_works = true});
    const char *why = NULL;
    window *opened = window_open(&(window_options){.player = playing, .scale = scale}, &why);
    await_colour(opened, scale, LOGO, ACCENT);
    static const char *const moves[] = {"483 125", "483 215", "333 150", "555 24", "50 430", "699 305"};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        xdotool("mousemove --window %lu %s", (unsigned long)window_native(opened), moves[i]);
        player_set_parameter(playing, TW_PARAMETER_TREBLE, (double)i, PLAYER_FROM_HOST);
        player_set_parameter(playing, TW_PARAMETER_CABINET_ON, (double)(i % 2), PLAYER_FROM_HOST);
        window_idle(opened);
    }
    XImage *patched = picture_of(opened, size);
    window_set_visible(opened, false); // Which has it painted afresh.
    window_set_visible(opened, true);
    await_colour(opened, scale, LOGO, ACCENT);
    XImage *fresh = picture_of(opened, size);
    for (int y = 0; y < fresh->height; y++) {
        for (int x = 0; x < fresh->width; x++) {
            const long green[] = {(long)(XGetPixel(patched, x, y) >> 8U & 0xFFU),
                                  (long)(XGetPixel(fresh, x, y) >> 8U & 0xFFU)};
            if (labs(green[0] - green[1]) > 4) {
                fail_msg("at %d, %d the green is %ld and not %ld", x, y, green[0], green[1]);
            }
        }
    }
    XDestroyImage(patched);
    XDestroyImage(fresh);
    window_close(opened);
    player_free(playing);
}

static Window make_host_window(void)
{
    const Window made =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, WINDOW_WIDTH, WINDOW_HEIGHT, 0, 0, 0);
    XSelectInput(display, made, KeyPressMask);
    XMapWindow(display, made);
    XSetInputFocus(display, made, RevertToPointerRoot, CurrentTime);
    XSync(display, False);
    return made;
}

static window *open_inside(Window host, player *playing)
{
    const char *why = NULL;
    window *opened = window_open(&(window_options){.player = playing, .parent = host, .scale = 0.5}, &why);
    assert_non_null(opened);
    await_colour(opened, 0.5, LOGO, ACCENT);
    return opened;
}

static void the_keys_are_the_hosts_except_while_typing(void **state)
{
    (void)state;
    const Window host = make_host_window();
    player *playing = start_bare((player_options){.host_works = true});
    window *opened = open_inside(host, playing);
    xdotool("mousemove --window %lu 322 103 click 1", host); // The bass's value.
    window_idle(opened);
    assert_int_equal(focused_window(), window_native(opened));
    xdotool("key 7 Return space");
    window_idle(opened);
    assert_int_equal(focused_window(), host);
    assert_near(player_parameter(playing, TW_PARAMETER_BASS), 7, 0);
    XEvent event;
    for (unsigned waits = 0; !XCheckWindowEvent(display, host, KeyPressMask, &event);) {
        keep_waiting(&waits, "the host to get a key");
    }
    assert_int_equal(XLookupKeysym(&event.xkey, 0), XK_space);

    xdotool("mousemove --window %lu 222 100 click 1", host); // The amp's list.
    window_idle(opened);
    assert_int_equal(focused_window(), window_native(opened));
    window_close(opened);
    assert_int_equal(focused_window(), host);
    XDestroyWindow(display, host);
    player_free(playing);
}

/// That is how Ardour closes a VST3's window.
static void the_tuner_ends_when_the_host_hides_its_own_window(void **state)
{
    (void)state;
    const Window host = make_host_window();
    player *playing = start_bare((player_options){.host_works = true});
    window *opened = open_inside(host, playing);
    xdotool("mousemove --window %lu 370 16 click 1", host);
    window_idle(opened);
    window_idle(opened);
    assert_true(player_get_tuning(playing).on);
    XUnmapWindow(display, host);
    XSync(display, False);
    window_idle(opened);
    assert_false(player_get_tuning(playing).on);

    XMapWindow(display, host);
    await_colour(opened, 0.5, CABINET_SWITCH, ACCENT);
    window_close(opened);
    XDestroyWindow(display, host);
    player_free(playing);
}

static void answer_for_clipboard(const XSelectionRequestEvent *asked, const char *text)
{
    const Atom utf8 = XInternAtom(display, "UTF8_STRING", False);
    if (asked->target == utf8) {
        XChangeProperty(display, asked->requestor, asked->property, utf8, 8, PropModeReplace,
                        (const unsigned char *)text, (int)strlen(text));
    } else {
        XChangeProperty(display, asked->requestor, asked->property, XA_ATOM, 32, PropModeReplace,
                        (const unsigned char *)&utf8, 1);
    }
    XEvent answer = {.xselection = {.type = SelectionNotify,
                                    .requestor = asked->requestor,
                                    .selection = asked->selection,
                                    .target = asked->target,
                                    .property = asked->property}};
    XSendEvent(display, asked->requestor, False, 0, &answer);
    XFlush(display);
}

static void a_path_is_pasted(void **state)
{
    (void)state;
    const Window host = make_host_window();
    XSetSelectionOwner(display, XInternAtom(display, "CLIPBOARD", False), host, CurrentTime);
    player *playing = start_bare((player_options){.host_works = true});
    window *opened = open_inside(host, playing);
    xdotool("mousemove --window %lu 222 100 click 1 key ctrl+v", host);
    const char *field = window_panel(opened)->browser.field.text;
    for (unsigned waits = 0; *field == '\0'; keep_waiting(&waits, "the text")) {
        XEvent event;
        if (XCheckTypedEvent(display, SelectionRequest, &event)) {
            answer_for_clipboard(&event.xselectionrequest, "/amps/M\xC3\xA4rz.nam\nmore");
        }
        window_idle(opened);
    }
    assert_string_equal(field, "/amps/M\xC3\xA4rz.nam");
    window_close(opened);
    XDestroyWindow(display, host);
    player_free(playing);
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

    stop_screen(&server);
    start_screen(&server, "-extension GLX");
    assert_refused("needs OpenGL");

    stop_screen(&server);
    assert_refused("needs an X11 display");
}

int main(void)
{
    prepare_stage("test_window");
    require_programs("Xvfb xdotool");
    start_screen(&server, "");
    const struct CMUnitTest tests[] = {cmocka_unit_test(windows_open_and_close_while_it_plays),
                                       cmocka_unit_test(repainting_parts_gives_the_same_picture),
                                       cmocka_unit_test(the_keys_are_the_hosts_except_while_typing),
                                       cmocka_unit_test(the_tuner_ends_when_the_host_hides_its_own_window),
                                       cmocka_unit_test(a_path_is_pasted),
                                       cmocka_unit_test(what_is_missing_is_named)};
    const int failed = run_scenarios();
    return failed + cmocka_run_group_tests(tests, NULL, NULL);
}
