// VST3's run loop is only for Linux. On Windows a plugin is to use the system's timers, so this offers one in that
// form.
#include "os/desktop.h"
#include "plugin/vst3/plugin.h"
#include "plugin/window/window.h"

#include <stdlib.h>

/// It has room for one timer.
typedef struct own_run_loop {
    vst3_object object;
    tw_event_timer timer;
} own_run_loop;

static void tick(void *context)
{
    struct v3_timer_handler **handler = context;
    (*handler)->on_timer(handler);
}

static v3_result V3_API register_timer(void *self, struct v3_timer_handler **handler, uint64_t milliseconds)
{
    own_run_loop *loop = object_of(self);
    loop->timer = (tw_event_timer){.tick = tick, .context = handler};
    return tw_event_timer_start(&loop->timer, (unsigned)milliseconds) ? V3_OK : V3_FALSE;
}

static v3_result V3_API unregister_timer(void *self, struct v3_timer_handler **handler)
{
    (void)handler;
    own_run_loop *loop = object_of(self);
    tw_event_timer_stop(&loop->timer);
    return V3_OK;
}

struct v3_run_loop **find_run_loop(void *host_object)
{
    static const struct v3_run_loop functions = {OBJECT_FUNCTIONS, .register_timer = register_timer,
                                                 .unregister_timer = unregister_timer};
    if (!WINDOW_IS_HWND) {
        return query_host(host_object, v3_run_loop_iid);
    }
    own_run_loop *loop = calloc(1, sizeof *loop);
    if (loop == NULL) {
        return NULL;
    }
    loop->object.references = 1;
    loop->object.destroy = free;
    return add_interface(&loop->object, v3_run_loop_iid, &functions);
}
