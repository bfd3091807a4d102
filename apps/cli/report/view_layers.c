// A model's network as a diagram.
#include "base/numbers.h"
#include "cli/report/flow.h"
#include "cli/report/views.h"

static const char DOT[] = " · ";

typedef struct diagrams {
    tw_buffer *page;
    bool has_dilations;
} diagrams;

static phrase describe_kernels(const tw_stage_info *stage)
{
    size_t smallest = SIZE_MAX;
    size_t largest = 0;
    for (size_t i = 0; i < stage->layer_count; i++) {
        smallest = tw_min(smallest, stage->kernel_sizes[i]);
        largest = tw_max(largest, stage->kernel_sizes[i]);
    }
    return smallest == largest ? phrase_of("kernel %zu", largest) : phrase_of("kernels %zu–%zu", smallest, largest);
}

/// Draws a WaveNet's layer array, or a ConvNet.
static void draw_dilated(tw_buffer *page, const tw_stage_info *stage)
{
    const bool is_array = stage->kind == TW_STAGE_LAYER_ARRAY;
    const phrase layers = phrase_counted(stage->layer_count, is_array ? "layer" : "block");
    flow_stage box = {.title = is_array ? phrase_of("Array %zu: %s", stage->array_index + 1, layers.text)
                                        : phrase_of("ConvNet: %s", layers.text),
                      .detail = phrase_counted(stage->channels, "channel"),
                      .layer_count = stage->layer_count};
    memcpy(box.dilations, stage->dilations, tw_min(stage->layer_count, FLOW_MOST_LAYERS) * sizeof(size_t));
    if (is_array && stage->bottleneck != stage->channels) {
        phrase_append(&box.detail, DOT, phrase_of("bottleneck %zu", stage->bottleneck).text);
    }
    phrase_append(&box.detail, DOT, describe_kernels(stage).text);
    for (size_t i = 0; i < stage->activation_count; i++) {
        phrase_append(&box.detail, i == 0 ? DOT : ", ", stage->activations[i]);
    }
    phrase_append(&box.detail, DOT, stage->gated ? "gated" : "");
    phrase_append(&box.detail, DOT, stage->blended ? "blended" : "");
    phrase_append(&box.detail, DOT, stage->batchnorm ? "batch norm" : "");
    phrase_append(&box.detail, DOT, stage->grouped ? "grouped" : "");
    if (stage->film_count > 0) {
        phrase_append(&box.detail, DOT, phrase_of("FiLM in %s", phrase_counted(stage->film_count, "place").text).text);
    }
    phrase_append(&box.detail, DOT,
                  is_array ? phrase_of("head %zu → %zu", stage->head_inputs, stage->outputs).text : "");
    flow_draw(page, &box);
}

static void draw_head(tw_buffer *page, const tw_stage_info *head)
{
    flow_draw(page, &(flow_stage){.title = phrase_of("Head: %s", phrase_counted(head->layer_count, "stage").text),
                                  .detail = phrase_of("%s%s%s", phrase_counted(head->channels, "channel").text, DOT,
                                                      head->activations[0])});
}

static void draw_lstm(tw_buffer *page, const tw_stage_info *lstm)
{
    flow_draw(page, &(flow_stage){.title = phrase_of("LSTM: %s", phrase_counted(lstm->layer_count, "layer").text),
                                  .detail = phrase_of("A layer has %s, and feeds its state back to itself.",
                                                      phrase_counted(lstm->channels, "unit").text),
                                  .layer_count = lstm->layer_count});
}

static void draw_filter(tw_buffer *page, const tw_stage_info *filter)
{
    const flow_stage box = {.title = phrase_of("Filter: %s", phrase_counted(filter->tap_count, "tap").text),
                            .detail = phrase_of("Its impulse response%s. It shapes the tone, and cannot distort.",
                                                filter->bias ? ", to which it adds a bias" : "")};
    flow_draw_taps(page, &box, filter->taps, filter->tap_count);
}

static void draw_stage(void *context, const tw_stage_info *stage)
{
    diagrams *drawn = context;
    tw_buffer *page = drawn->page;
    if (stage->index == 0) {
        if (stage->depth > 0) {
            html(page, "<p class='note'>Every layer of a WaveNet above is steered by the output of this condition "
                       "model:</p>");
        }
        flow_begin(page, stage->count);
        flow_terminal(page, "Guitar", phrase_counted(stage->inputs, "channel").text);
    }
    if (stage->kind == TW_STAGE_HEAD) {
        draw_head(page, stage);
    } else if (stage->kind == TW_STAGE_LSTM) {
        draw_lstm(page, stage);
    } else if (stage->kind == TW_STAGE_FILTER) {
        draw_filter(page, stage);
    } else if (stage->dilations != NULL) {
        draw_dilated(page, stage);
        drawn->has_dilations = true;
    }
    if (stage->index + 1 == stage->count) {
        flow_terminal(page, stage->depth > 0 ? "Condition" : "Output", phrase_counted(stage->outputs, "channel").text);
        flow_end(page);
    }
}

void view_layers(tw_buffer *page, const source_list *models)
{
    diagrams drawn = {.page = page};
    for (size_t i = 0; i < models->count; i++) {
        const report_source *source = models->items[i];
        view_source_heading(page, source);
        tw_error refusal;
        if (tw_model_walk_stages(source->model, source->options.quality, draw_stage, &drawn, &refusal) != TW_OK) {
            page->failed = page->failed || refusal.status == TW_ERR_NO_MEMORY;
            html(page, "<p class='note'>This size cannot be drawn: %s.</p>", refusal.message);
        }
    }
    html(page, "<p class='note'>%s</p>",
         drawn.has_dilations
             ? "Each bar is a layer, and shows its dilation on a logarithmic scale: how many samples apart its taps "
               "listen. Tall bars reach further back in time, which low notes need. The kernel is a layer's taps, "
               "and channels are the signals that it carries side by side."
             : "");
}
