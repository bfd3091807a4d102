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

#endif
