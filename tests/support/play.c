#include "support/play.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

const char *const *runnable_kernels(void)
{
    static const char *names[16];
    if (names[0] != NULL) {
        return names;
    }
    tw_model *model = model_from("{'version':'0.5.4','architecture':'Linear',"
                                 "'config':{'receptive_field':1,'bias':false},'weights':[1]}");
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    for (size_t i = 0, count = 0; (options.kernels = tw_kernels_name(i)) != NULL && count + 1 < COUNT_OF(names); i++) {
        tw_plan *plan = NULL;
        if (tw_plan_create(model, &options, &plan, NULL) == TW_OK) {
            names[count++] = options.kernels;
        }
        tw_plan_free(plan);
    }
    tw_model_free(model);
    assert_non_null(names[0]);
    return names;
}

static void assert_ok(tw_status status, const tw_error *error)
{
    if (status != TW_OK) {
        fail_msg("%s %s", error->path, error->message);
    }
}

tw_model *load_text(const char *text)
{
    tw_model *model = NULL;
    tw_error error;
    assert_ok(tw_model_load_memory(text, strlen(text), NULL, &model, &error), &error);
    return model;
}

tw_model *load_json(json_object *json)
{
    return load_text(json_object_to_json_string(json));
}

tw_model *load_random(random_kind kind, uint64_t seed)
{
    json_object *json = random_model(kind, seed);
    tw_model *model = load_json(json);
    json_object_put(json);
    return model;
}

tw_plan *make_plan(const tw_model *model, double quality, const char *kernels)
{
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = quality;
    options.kernels = kernels;
    tw_plan *plan = NULL;
    tw_error error;
    assert_ok(tw_plan_create(model, &options, &plan, &error), &error);
    return plan;
}

tw_engine *make_engine(const tw_plan *plan)
{
    tw_engine *engine = NULL;
    tw_error error;
    assert_ok(tw_engine_create(plan, &engine, &error), &error);
    return engine;
}

float *zeroed_samples(size_t count)
{
    float *samples = calloc(count, sizeof(float));
    if (samples == NULL && count > 0) {
        abort();
    }
    return samples;
}

float *play_mono(const tw_plan *plan, const float *in, size_t frames, size_t block)
{
    tw_engine *engine = make_engine(plan);
    float *out = zeroed_samples(frames);
    for (size_t done = 0; done < frames; done += block) {
        tw_engine_process(engine, in + done, out + done, frames - done < block ? frames - done : block);
    }
    tw_engine_free(engine);
    return out;
}

char *unquote(const char *quoted)
{
    char *text = strdup(quoted);
    if (text == NULL) {
        abort();
    }
    for (char *at = text; (at = strchr(at, '\'')) != NULL;) {
        *at = '"';
    }
    return text;
}

tw_status load_quoted(const char *quoted, const tw_load_options *options, tw_model **model, tw_error *error)
{
    char *text = unquote(quoted);
    const tw_status status = tw_model_load_memory(text, strlen(text), options, model, error);
    free(text);
    return status;
}

tw_model *model_from(const char *quoted)
{
    tw_model *model = NULL;
    tw_error error;
    assert_ok(load_quoted(quoted, NULL, &model, &error), &error);
    return model;
}

static void record_warning(void *context, const tw_error *warning)
{
    warning_log *log = context;
    log->count++;
    log->last = *warning;
}

tw_load_options logging_options(warning_log *log)
{
    *log = (warning_log){0};
    tw_load_options options = TW_LOAD_OPTIONS_INIT;
    options.on_warning = record_warning;
    options.context = log;
    return options;
}
