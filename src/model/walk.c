// The public walks over a model's stages and tensors.
#include "model/model.h"
#include "model/slim.h"
#include "model/tensors.h"

typedef struct stage_walk {
    tw_stage_fn visit;
    void *context;
    size_t depth, index, count;
} stage_walk;

static void emit(stage_walk *walk, tw_stage_info stage)
{
    stage.depth = walk->depth;
    stage.index = walk->index++;
    stage.count = walk->count;
    walk->visit(walk->context, &stage);
}

static void walk_array(stage_walk *walk, const tw_layer_array *array, size_t index)
{
    size_t kernel_sizes[TW_MAX_LAYERS];
    size_t dilations[TW_MAX_LAYERS];
    const char *activations[TW_ACTIVATION_KINDS];
    bool has_activation[TW_ACTIVATION_KINDS] = {false};
    tw_stage_info stage = {.kind = TW_STAGE_LAYER_ARRAY,
                           .inputs = array->inputs,
                           .outputs = array->head.outputs,
                           .channels = array->channels,
                           .layer_count = array->layer_count,
                           .kernel_sizes = kernel_sizes,
                           .dilations = dilations,
                           .activations = activations,
                           .array_index = index,
                           .bottleneck = array->bottleneck,
                           .head_inputs = tw_array_sum_width(array),
                           .grouped = tw_array_has_groups(array)};
    for (size_t i = 0; i < array->layer_count; i++) {
        const tw_layer *layer = &array->layers[i];
        kernel_sizes[i] = layer->kernel_size;
        dilations[i] = layer->dilation;
        has_activation[layer->activation.kind] = true;
        stage.gated = stage.gated || layer->gating == TW_GATED;
        stage.blended = stage.blended || layer->gating == TW_BLENDED;
    }
    for (size_t kind = 0; kind < TW_ACTIVATION_KINDS; kind++) {
        if (has_activation[kind]) {
            activations[stage.activation_count++] = tw_activation_names[kind];
        }
    }
    for (size_t site = 0; site < TW_FILM_SITES; site++) {
        stage.film_count += array->films[site].active;
    }
    emit(walk, stage);
}

static void walk_wavenet(stage_walk *walk, const tw_wavenet *wavenet)
{
    for (size_t i = 0; i < wavenet->array_count; i++) {
        walk_array(walk, &wavenet->arrays[i], i);
    }
    const tw_post_head *head = &wavenet->post_head;
    if (head->stage_count > 0) {
        emit(walk, (tw_stage_info){.kind = TW_STAGE_HEAD,
                                   .inputs = wavenet->arrays[wavenet->array_count - 1].head.outputs,
                                   .outputs = head->outputs,
                                   .channels = head->channels,
                                   .layer_count = head->stage_count,
                                   .kernel_sizes = head->kernel_sizes,
                                   .activations = &tw_activation_names[head->activation.kind],
                                   .activation_count = 1});
    }
}

static void walk_convnet(stage_walk *walk, const tw_convnet *convnet, tw_stage_info stage)
{
    size_t kernel_sizes[TW_MAX_LAYERS];
    for (size_t i = 0; i < convnet->block_count; i++) {
        kernel_sizes[i] = 2;
    }
    stage.kind = TW_STAGE_CONVNET;
    stage.channels = convnet->channels;
    stage.layer_count = convnet->block_count;
    stage.kernel_sizes = kernel_sizes;
    stage.dilations = convnet->dilations;
    stage.activations = &tw_activation_names[convnet->activation.kind];
    stage.activation_count = 1;
    stage.batchnorm = convnet->batchnorm;
    stage.grouped = convnet->groups > 1;
    emit(walk, stage);
}

static const tw_network *nested_at_full_size(const tw_network *network, size_t index)
{
    return tw_network_at_full_size(tw_nested(network, index));
}

static void walk_stages(stage_walk *walk, const tw_network *network)
{
    tw_stage_info stage = {.inputs = network->inputs, .outputs = network->outputs};
    if (network->architecture == TW_WAVENET) {
        walk_wavenet(walk, &network->wavenet);
    } else if (network->architecture == TW_CONVNET) {
        walk_convnet(walk, &network->convnet, stage);
    } else if (network->architecture == TW_LSTM) {
        stage.kind = TW_STAGE_LSTM;
        stage.channels = network->lstm.hidden_size;
        stage.layer_count = network->lstm.layer_count;
        emit(walk, stage);
    } else if (network->architecture == TW_LINEAR) {
        stage.kind = TW_STAGE_FILTER;
        stage.taps = network->weights;
        stage.tap_count = network->linear.taps;
        stage.bias = network->linear.bias;
        emit(walk, stage);
    } else {
        for (size_t i = 0; i < tw_nested_count(network); i++) {
            walk_stages(walk, nested_at_full_size(network, i));
        }
    }
}

static void skip_stage(void *context, const tw_stage_info *stage)
{
    (void)context;
    (void)stage;
}

static void walk_series(stage_walk walk, const tw_network *network);

static void walk_conditions(stage_walk walk, const tw_network *network)
{
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        if (network->architecture == TW_SEQUENTIAL) {
            walk_conditions(walk, nested_at_full_size(network, i));
        } else {
            walk_series((stage_walk){walk.visit, walk.context, walk.depth + 1, 0, 0}, nested_at_full_size(network, i));
        }
    }
}

static void walk_series(stage_walk walk, const tw_network *network)
{
    stage_walk counting = {.visit = skip_stage};
    walk_stages(&counting, network);
    walk.count = counting.index;
    walk_stages(&walk, network);
    walk_conditions(walk, network);
}

static tw_status walk_size(const tw_model *model, double quality, stage_walk walk, tw_error *error)
{
    if (model == NULL || walk.visit == NULL || !(quality >= 0 && quality <= 1)) {
        return TW_FAIL(error, TW_ERR_ARGUMENT,
                       "the model and the function must not be NULL, and the quality must be from 0 to 1");
    }
    tw_arena arena = tw_arena_scratch(&model->arena);
    const tw_network *network = NULL;
    const tw_status status = tw_network_at_quality(&model->network, quality, &arena, &network, error);
    if (status == TW_OK) {
        walk_series(walk, network);
    }
    tw_arena_free(arena);
    return status;
}

tw_status tw_model_walk_stages(const tw_model *model, double quality, tw_stage_fn on_stage, void *context,
                               tw_error *error)
{
    tw_error found;
    const stage_walk walk = {.visit = on_stage, .context = context};
    return tw_error_deliver(walk_size(model, quality, walk, &found), &found, error);
}

typedef struct tensor_walk {
    tw_tensor_fn visit;
    void *context;
} tensor_walk;

static void visit_tensor(void *context, const char *prefix, const tw_tensor *tensor, const float *values)
{
    const tensor_walk *walk = context;
    const tw_tensor_name name = tw_tensor_name_of(prefix, tensor);
    const size_t shape[] = {tensor->rows, tensor->columns, tensor->taps};
    walk->visit(walk->context, &(tw_tensor_info){name.text, tensor->rank, shape, values});
}

void tw_model_walk_tensors(const tw_model *model, tw_tensor_fn on_tensor, void *context)
{
    if (model != NULL && on_tensor != NULL) {
        tw_tensors_walk_nested(&model->network, visit_tensor, &(tensor_walk){on_tensor, context});
    }
}
