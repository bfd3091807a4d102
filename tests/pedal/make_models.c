// Usage: make_models. Writes models in TONE3000's format into the current folder: one of each stock shape, as
// "A2 lite.namb" and so on, and two that a pedal finds hard.
#include "model/limits.h"
#include "support/convert.h"
#include "support/shell.h"
#include "support/stock_models.h"

#include <stdio.h>
#include <stdlib.h>

static void save_model(const char *name, json_object *json)
{
    tw_model *model = load_json(json);
    const written file = write_model(model, options_for(TW_FORMAT_TONE3000, NULL));
    char path[64];
    snprintf(path, sizeof path, "%s.namb", name);
    save_bytes(path, file.data, file.size);
    free(file.data);
    tw_model_free(model);
    json_object_put(json);
}

static json_object *parse_quoted(const char *quoted)
{
    char *text = unquote(quoted);
    json_object *json = json_tokener_parse(text);
    free(text);
    return json;
}

/// A WaveNet whose condition model has a condition model, and so on.
static json_object *nested_model(size_t depth)
{
    json_object *json =
        parse_quoted("{'version':'0.7.0','architecture':'WaveNet','config':{'head_scale':1,'layers':[{'input_size':1,"
                     "'condition_size':1,'channels':1,'head_size':1,'head_bias':false,'kernel_size':1,'dilations':[1],"
                     "'activation':'Tanh','gated':false}]},'weights':[1,0.5,0,0.5,1,0,1,1]}");
    if (depth > 0) {
        json_object_object_add(json_object_object_get(json, "config"), "condition_dsp", nested_model(depth - 1));
    }
    return json;
}

int main(void)
{
    for (const stock_shape *shape = stock_shapes; shape->name != NULL; shape++) {
        save_model(shape->name, stock_model(shape, 1));
    }
    save_model("nested", nested_model(TW_MAX_NESTING));
    save_model("stereo", parse_quoted("{'version':'0.7.0','architecture':'Linear','config':{'receptive_field':1,"
                                      "'bias':false,'in_channels':2,'out_channels':2},'weights':[1]}"));
    return EXIT_SUCCESS;
}
