// A model's network as a diagram.
#include "cli/report/flow.h"
#include "cli/report/views.h"
#include "model/limits.h"
#include "model/slim.h"

_Static_assert((int)TW_MAX_LAYERS <= (int)FLOW_MOST_LAYERS, "a stage must hold every dilation");

static const char DOT[] = " · ";

static phrase describe_layers(const tw_layer_array *array)
{
    static const char *const gatings[] = {[TW_UNGATED] = "", [TW_GATED] = "gated", [TW_BLENDED] = "blended"};
    size_t smallest = SIZE_MAX;
    size_t largest = 0;
    bool has_activation[TW_ACTIVATION_KINDS] = {false};
    bool has_gating[TW_GATINGS] = {false};
    for (const tw_layer *layer = array->layers; layer < array->layers + array->layer_count; layer++) {
        smallest = layer->kernel_size < smallest ? layer->kernel_size : smallest;
        largest = layer->kernel_size > largest ? layer->kernel_size : largest;
        has_activation[layer->activation.kind] = true;
        has_gating[layer->gating] = true;
    }
    phrase activations = {""};
    for (size_t kind = 0; kind < TW_ACTIVATION_KINDS; kind++) {
        phrase_append(&activations, ", ", has_activation[kind] ? tw_activation_names[kind] : "");
    }
    phrase text =
        smallest == largest ? phrase_of("kernel %zu", largest) : phrase_of("kernels %zu–%zu", smallest, largest);
    phrase_append(&text, DOT, activations.text);
    for (size_t gating = 0; gating < TW_GATINGS; gating++) {
        phrase_append(&text, DOT, has_gating[gating] ? gatings[gating] : "");
    }
    return text;
}

static void draw_array(tw_buffer *page, const tw_layer_array *array, size_t index)
{
    flow_stage stage = {.title =
                            phrase_of("Array %zu: %s", index + 1, phrase_counted(array->layer_count, "layer").text),
                        .detail = phrase_counted(array->channels, "channel"),
                        .layer_count = array->layer_count};
    for (size_t i = 0; i < array->layer_count; i++) {
        stage.dilations[i] = array->layers[i].dilation;
    }
    size_t films = 0;
    for (size_t site = 0; site < TW_FILM_SITES; site++) {
        films += array->films[site].active;
    }
    phrase_append(&stage.detail, DOT,
                  array->bottleneck != array->channels ? phrase_of("bottleneck %zu", array->bottleneck).text : "");
    phrase_append(&stage.detail, DOT, describe_layers(array).text);
    phrase_append(&stage.detail, DOT, tw_array_has_groups(array) ? "grouped" : "");
    phrase_append(&stage.detail, DOT,
                  films > 0 ? phrase_of("FiLM in %s", phrase_counted(films, "place").text).text : "");
    phrase_append(&stage.detail, DOT, phrase_of("head %zu → %zu", tw_array_sum_width(array), array->head.outputs).text);
    flow_draw(page, &stage);
}

static void draw_wavenet(tw_buffer *page, const tw_wavenet *wavenet)
{
    for (size_t i = 0; i < wavenet->array_count; i++) {
        draw_array(page, &wavenet->arrays[i], i);
    }
    const tw_post_head *head = &wavenet->post_head;
    if (head->stage_count > 0) {
        flow_draw(page, &(flow_stage){.title = phrase_of("Head: %s", phrase_counted(head->stage_count, "stage").text),
                                      .detail = phrase_of("%s%s%s", phrase_counted(head->channels, "channel").text, DOT,
                                                          tw_activation_names[head->activation.kind])});
    }
}

static void draw_convnet(tw_buffer *page, const tw_convnet *convnet)
{
    flow_stage stage = {.title = phrase_of("ConvNet: %s", phrase_counted(convnet->block_count, "block").text),
                        .detail = phrase_counted(convnet->channels, "channel"),
                        .layer_count = convnet->block_count};
    memcpy(stage.dilations, convnet->dilations, convnet->block_count * sizeof(size_t));
    phrase_append(&stage.detail, DOT, "kernel 2");
    phrase_append(&stage.detail, DOT, tw_activation_names[convnet->activation.kind]);
    phrase_append(&stage.detail, DOT, convnet->batchnorm ? "batch norm" : "");
    phrase_append(&stage.detail, DOT, convnet->groups > 1 ? "grouped" : "");
    flow_draw(page, &stage);
}

static void draw_lstm(tw_buffer *page, const tw_lstm *lstm)
{
    flow_draw(page, &(flow_stage){.title = phrase_of("LSTM: %s", phrase_counted(lstm->layer_count, "layer").text),
                                  .detail = phrase_of("A layer has %s, and feeds its state back to itself.",
                                                      phrase_counted(lstm->hidden_size, "unit").text),
                                  .layer_count = lstm->layer_count});
}

static void draw_filter(tw_buffer *page, const tw_network *network)
{
    const flow_stage stage = {.title = phrase_of("Filter: %s", phrase_counted(network->linear.taps, "tap").text),
                              .detail = phrase_of("Its impulse response%s. It shapes the tone, and cannot distort.",
                                                  network->linear.bias ? ", to which it adds a bias" : "")};
    flow_draw_taps(page, &stage, network->weights, network->linear.taps);
}

static bool has_dilations(const tw_network *network)
{
    return network->architecture == TW_WAVENET || network->architecture == TW_CONVNET;
}

static const char *explain(const tw_network *network)
{
    return tw_any_network(network, has_dilations)
               ? "Each bar is a layer, and shows its dilation on a logarithmic scale: how many samples apart its taps "
                 "listen. Tall bars reach further back in time, which low notes need. The kernel is a layer's taps, "
                 "and channels are the signals that it carries side by side."
               : "";
}

static size_t count_stages(const tw_network *network)
{
    if (network->architecture == TW_WAVENET) {
        return network->wavenet.array_count + (network->wavenet.post_head.stage_count > 0);
    }
    size_t count = network->architecture != TW_SEQUENTIAL;
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        count += count_stages(tw_network_at_full_size(tw_nested(network, i)));
    }
    return count;
}

static void draw_stages(tw_buffer *page, const tw_network *network)
{
    if (network->architecture == TW_WAVENET) {
        draw_wavenet(page, &network->wavenet);
    } else if (network->architecture == TW_CONVNET) {
        draw_convnet(page, &network->convnet);
    } else if (network->architecture == TW_LSTM) {
        draw_lstm(page, &network->lstm);
    } else if (network->architecture == TW_LINEAR) {
        draw_filter(page, network);
    }
    for (size_t i = 0; network->architecture == TW_SEQUENTIAL && i < tw_nested_count(network); i++) {
        draw_stages(page, tw_network_at_full_size(tw_nested(network, i)));
    }
}

static void draw_network(tw_buffer *page, const tw_network *network, const char *destination);

static void draw_conditions(tw_buffer *page, const tw_network *network)
{
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        const tw_network *nested = tw_network_at_full_size(tw_nested(network, i));
        if (network->architecture == TW_SEQUENTIAL) {
            draw_conditions(page, nested);
        } else {
            html(page, "<p class='note'>Every layer of a WaveNet above is steered by the output of this condition "
                       "model:</p>");
            draw_network(page, nested, "Condition");
        }
    }
}

static void draw_network(tw_buffer *page, const tw_network *network, const char *destination)
{
    flow_begin(page, count_stages(network));
    flow_terminal(page, "Guitar", phrase_counted(network->inputs, "channel").text);
    draw_stages(page, network);
    flow_terminal(page, destination, phrase_counted(network->outputs, "channel").text);
    flow_end(page);
    draw_conditions(page, network);
}

void view_layers(tw_buffer *page, const source_list *models)
{
    const char *explanation = "";
    for (size_t i = 0; i < models->count; i++) {
        const report_source *source = models->items[i];
        view_source_heading(page, source);
        const tw_network *network = source->facts.network;
        if (network != NULL) {
            draw_network(page, network, "Output");
            explanation = explanation[0] != '\0' ? explanation : explain(network);
        } else {
            html(page, "<p class='note'>This size cannot be drawn: %s.</p>", source->facts.refusal.message);
        }
    }
    html(page, "<p class='note'>%s</p>", explanation);
}
