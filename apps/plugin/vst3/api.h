// VST3's interfaces, from travesty. An interface is a pointer to a pointer to a table of functions.
#ifndef TW_PLUGIN_VST3_API_H
#define TW_PLUGIN_VST3_API_H

// Its view.h uses these two as C++ would, without the word `struct`.
typedef struct v3_event_handler v3_event_handler;
typedef struct v3_timer_handler v3_timer_handler;

#include <travesty/audio_processor.h>
#include <travesty/component.h>
#include <travesty/edit_controller.h>
#include <travesty/factory.h>

// On Windows these are COM's, and it gives them as unsigned numbers that a v3_result cannot hold.
#define V3_INTERNAL_ERR ((v3_result)V3_INTERNAL_ERR)
#define V3_INVALID_ARG ((v3_result)V3_INVALID_ARG)
#define V3_NO_INTERFACE ((v3_result)V3_NO_INTERFACE)
#define V3_NOMEM ((v3_result)V3_NOMEM)
#define V3_NOT_IMPLEMENTED ((v3_result)V3_NOT_IMPLEMENTED)

// It leaves out IMidiLearn, which came with VST 3.6.12.
struct v3_midi_learn {
    struct v3_funknown;
    v3_result(V3_API *on_live_midi_controller_input)(void *self, int32_t bus, int16_t channel, int16_t controller);
};

static const v3_tuid v3_midi_learn_iid = V3_ID(0x6B2449CC, 0x419740B5, 0xAB3C79DA, 0xC5FE5C86);

#endif
