#include "batch.h"

#include "messages.h"
#include "output.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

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
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (threads == 0) {
        threads = cores > 0 ? (size_t)cores : 1;
    }
    batch all = {.count = count, .job = job, .context = context};
    pthread_t helpers[MOST_OPEN_OUTPUTS - 1];
    size_t helper_count = 0;
    // This thread works too, so the batch gets done even if no other starts.
    while (helper_count + 1 < threads && helper_count + 1 < count && helper_count + 1 < MOST_OPEN_OUTPUTS &&
           pthread_create(&helpers[helper_count], NULL, work, &all) == 0) {
        helper_count++;
    }
    work(&all);
    for (size_t i = 0; i < helper_count; i++) {
        pthread_join(helpers[i], NULL);
    }
    hide_progress();
}
