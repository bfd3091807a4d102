#include "cli/batch/batch.h"
#include "cli/batch/clashes.h"
#include "cli/console/fatal.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "cli/render/render.h"
#include "os/names.h"
#include "os/thread.h"

#include <stdlib.h>
#include <string.h>

/// The models or the takes.
typedef struct sources {
    file_list files;
    char **stems; ///< What each is called in the output folder.
} sources;

/// A model or a rig is loaded for its first take and freed after its last, so that only a few are in memory at once.
typedef struct shared_model {
    tw_rig_file *sound;
    bool tried;
    size_t takes_done;
} shared_model;

typedef enum outcome { PENDING, RENDERED, KEPT, FAILED, OUTCOMES } outcome;

/// There is a task for each model and take: the first model's come first.
typedef struct progress {
    rendering how;
    sources models, takes;
    planned_output *outputs; ///< By task.
    outcome *outcomes;       ///< By task.
    tw_mutex lock;           ///< Guards what follows.
    shared_model *loaded;
    render_rigs idle[TW_MAX_THREADS]; ///< Those that no task is using.
    size_t idle_count;
} progress;

/// Returns the part of `path` below the folder `operand`, or else its last part, without the extension.
static char *stem_of(const char *path, const char *operand)
{
    const char *name = last_part_of(path);
    const char *start = strcmp(path, operand) == 0 ? name : path + strlen(operand);
    start += tw_is_separator(*start);
    const char *dot = strrchr(name, '.');
    return must_have(strndup(start, dot != NULL && dot > name + strspn(name, ".") ? (size_t)(dot - start) : SIZE_MAX));
}

static bool list_sources(sources *list, operands given, const char *skipped)
{
    bool complete = true;
    for (size_t i = 0; i < given.count; i++) {
        const size_t first = list->files.count;
        complete = file_list_add(&list->files, given.items[i], skipped) && complete;
        list->stems = must_have(realloc(list->stems, (list->files.count + 1) * sizeof(char *)));
        for (size_t added = first; added < list->files.count; added++) {
            list->stems[added] = stem_of(list->files.paths[added], given.items[i]);
        }
    }
    return complete;
}

static void free_sources(sources *list)
{
    for (size_t i = 0; i < list->files.count; i++) {
        free(list->stems[i]);
    }
    free(list->stems);
    file_list_free(&list->files);
}

static const tw_rig_file *borrow_model(progress *all, size_t index)
{
    shared_model *shared = &all->loaded[index];
    tw_mutex_lock(&all->lock);
    if (!shared->tried) {
        shared->tried = true;
        shared->sound = rig_setup_load(all->how.setup, all->models.files.paths[index]);
    }
    tw_mutex_unlock(&all->lock);
    return shared->sound;
}

static void finish_with_model(progress *all, size_t index)
{
    tw_mutex_lock(&all->lock);
    if (++all->loaded[index].takes_done == all->takes.files.count) {
        tw_rig_file_free(all->loaded[index].sound);
    }
    tw_mutex_unlock(&all->lock);
}

static render_rigs borrow_rigs(progress *all)
{
    tw_mutex_lock(&all->lock);
    const render_rigs rigs = all->idle_count > 0 ? all->idle[--all->idle_count] : (render_rigs){0};
    tw_mutex_unlock(&all->lock);
    return rigs;
}

static void return_rigs(progress *all, const render_rigs *rigs)
{
    tw_mutex_lock(&all->lock);
    all->idle[all->idle_count++] = *rigs;
    tw_mutex_unlock(&all->lock);
}

static const char *model_of(const progress *all, size_t task)
{
    return all->models.files.paths[task / all->takes.files.count];
}

static const char *take_of(const progress *all, size_t task)
{
    return all->takes.files.paths[task % all->takes.files.count];
}

/// It names only what differs, so that two takes of one name are told of once, and not for each model.
static void say_clash(const progress *all, size_t task, size_t first)
{
    const bool same_model = model_of(all, task) == model_of(all, first);
    if (same_model || take_of(all, task) == take_of(all, first)) {
        say_error(same_model ? take_of(all, task) : model_of(all, task),
                  "not rendered, because its output would replace that of %s; rename one",
                  same_model ? take_of(all, first) : model_of(all, first));
    } else {
        say_error(take_of(all, task), "not rendered through %s, because %s is the output of %s through %s; rename one",
                  model_of(all, task), all->outputs[task].path, take_of(all, first), model_of(all, first));
    }
}

static outcome check_task(const progress *all, size_t task)
{
    const planned_output *planned = &all->outputs[task];
    if (planned->first != task) {
        say_clash(all, task, planned->first);
        return FAILED;
    }
    if (!all->how.force) {
        return PENDING; // It will replace nothing.
    }
    const bool spared = (planned->input == NULL || output_differs_from(planned->path, planned->input)) &&
                        render_spares_inputs(&all->how.setup->options, (operands){0}, planned->path);
    return spared ? PENDING : FAILED;
}

static void plan_tasks(progress *all, const render_batch *batch, size_t count)
{
    for (size_t model = 0; model < all->models.files.count; model++) {
        tw_trim_folder_name(all->models.stems[model]);
    }
    for (size_t task = 0; task < count; task++) {
        char *folder = join_path(batch->folder, all->models.stems[task / all->takes.files.count], "");
        all->outputs[task].path = join_path(folder, all->takes.stems[task % all->takes.files.count], batch->extension);
        free(folder);
    }
    find_clashes(all->outputs, count, (const file_list *const[]){&all->models.files, &all->takes.files, NULL});
    for (size_t task = 0; task < count; task++) {
        all->outcomes[task] = check_task(all, task);
    }
}

static outcome render_task(progress *all, size_t task)
{
    const char *target = all->outputs[task].path;
    if (!all->how.force && path_exists(target)) {
        return KEPT;
    }
    const tw_rig_file *sound = borrow_model(all, task / all->takes.files.count);
    if (sound == NULL || !make_folders_for(target)) {
        return FAILED;
    }
    render_rigs rigs = borrow_rigs(all);
    const bool done = render_file(&all->how, &rigs, sound, model_of(all, task), take_of(all, task), target);
    return_rigs(all, &rigs);
    return done ? RENDERED : FAILED;
}

static void run_task(void *context, size_t task)
{
    progress *all = context;
    if (all->outcomes[task] == PENDING) {
        all->outcomes[task] = render_task(all, task);
    }
    finish_with_model(all, task / all->takes.files.count);
}

static bool run_tasks(progress *all, const render_batch *batch, size_t count)
{
    const size_t threads = all->how.threads;
    all->how.threads = threads > count ? threads / count : 1;
    all->loaded = must_have(calloc(all->models.files.count, sizeof *all->loaded));
    all->outputs = must_have(calloc(count, sizeof *all->outputs));
    all->outcomes = must_have(calloc(count, sizeof *all->outcomes));
    drop_repeated_messages(); // A take's fault would be found again with each model, and a model's with each take.
    plan_tasks(all, batch, count);
    run_batch(count, threads, run_task, all);
    for (size_t i = 0; i < all->idle_count; i++) {
        render_rigs_free(&all->idle[i]);
    }

    size_t counts[OUTCOMES] = {0};
    for (size_t task = 0; task < count; task++) {
        counts[all->outcomes[task]]++;
        free(all->outputs[task].path);
    }
    printf("%zu rendered, %zu kept, %zu failed%s\n", counts[RENDERED], counts[KEPT], counts[FAILED],
           counts[KEPT] > 0 ? " (--force replaces outputs that exist)" : "");
    free(all->loaded);
    free(all->outputs);
    free(all->outcomes);
    return counts[FAILED] == 0;
}

bool render_all(const rendering *how, const render_batch *batch)
{
    progress all = {.how = *how, .models.files.to_play = true, .takes.files.of_recordings = true};
    tw_mutex_init(&all.lock);
    bool complete = list_sources(&all.models, batch->models, batch->folder);
    complete = list_sources(&all.takes, batch->takes, batch->folder) && complete;
    const size_t tasks = all.models.files.count * all.takes.files.count;
    if (tasks > 0) {
        complete = run_tasks(&all, batch, tasks) && complete;
    } else if (all.models.files.count == 0 && !all.models.files.has_archives) {
        say_error(NULL, "the models come first: " RENDER_ORDER);
    }
    tw_mutex_destroy(&all.lock);
    free_sources(&all.models);
    free_sources(&all.takes);
    return complete;
}
