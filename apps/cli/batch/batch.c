#include "cli/batch/batch.h"

#include "cli/console/messages.h"
#include "os/thread.h"

#include <stdatomic.h>

typedef struct batch {
    size_t count;
    void (*job)(void *context, size_t index);
    void *context;
    atomic_size_t started, finished;
} batch;

static void *work(void *argument)
{
    batch *all = argument;
    for (size_t index = 0; (index = all->started++) < all->count;) {
        all->job(all->context, index);
        show_progress(++all->finished, all->count);
    }
    return NULL;
}

void run_batch(size_t count, size_t threads, void (*job)(void *context, size_t index), void *context)
{
    batch all = {.count = count, .job = job, .context = context};
    const size_t wanted = tw_threads_for(threads);
    tw_run_on_threads(wanted < count ? wanted : count, work, &all);
    hide_progress();
}
