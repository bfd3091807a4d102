#include "plugin/window/captions.h"

#include "plugin/window/browser.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONG_NAME = 72 }; ///< A row may not have room for more bytes than this.

#define DOT " \xC2\xB7 "

TW_PRINTF(1) static caption formatted(const char *format, ...)
{
    caption result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

caption caption_of(const char *bytes)
{
    caption result;
    while (*make_visible(bytes, result.text, sizeof result.text) != '\0') {
        bytes += 64;
    }
    return result;
}

static caption without_extension(caption name, file_kind kind)
{
    if (is_file_of_kind(name.text, kind)) {
        *strrchr(name.text, '.') = '\0';
    }
    return name;
}

caption caption_of_file(const char *path, file_kind kind)
{
    return without_extension(caption_of(last_name_in(path)), kind);
}

static caption details_of(const player_file *file)
{
    if (file->sample_rate <= 0) {
        return formatted("%s", file->size);
    }
    const long tenths = lround(file->sample_rate / 100);
    return formatted("%s%s%ld%s%.0ld kHz", file->size, file->size[0] == '\0' ? "" : DOT, tenths / 10,
                     tenths % 10 == 0 ? "" : ".", tenths % 10);
}

gear_captions captions_of_gear(const panel *from, int slot)
{
    static const char *const empty[PLAYER_SLOT_COUNT][2] = {
        [PLAYER_MODEL] = {"No amp", ""},
        [PLAYER_PEDAL] = {"No pedal", "Add a boost or a drive"},
        [PLAYER_CABINET] = {"No cabinet", "Add a speaker's IR"},
        [PLAYER_B_MODEL] = {"No second amp", "A cabinet alone shares the amp of path A"},
        [PLAYER_B_PEDAL] = {"No pedal", "Add a boost or a drive"},
        [PLAYER_B_CABINET] = {"No cabinet", "Add a speaker's IR"}};
    const player_file *file = &from->snapshot.files[slot];
    if (file->name[0] == '\0') {
        const bool amp_has_speaker = slot == PLAYER_CABINET && !from->snapshot.files[PLAYER_MODEL].loaded;
        return (gear_captions){.name = caption_of(empty[slot][0]),
                               .gear = caption_of(amp_has_speaker ? "This amp needs none" : empty[slot][1])};
    }
    return (gear_captions){without_extension(caption_of(file->name), kind_of_slot(slot)),
                           caption_of(file->loaded ? file->gear : "Built in"), details_of(file), true};
}

const char *description_of(const tw_parameter *parameter)
{
    switch (parameter->index) {
    case TW_PARAMETER_OUTPUT_MODE:
        return "Matched measures the gear's loudness. Normalized and Calibrated use what a model states.";
    case TW_PARAMETER_DC_BLOCKER:
        return "Removes the constant offset that some models add.";
    case TW_PARAMETER_PEDAL_ON:
        return "It switches the pedals of both paths.";
    default:
        return parameter->description;
    }
}

static caption describe_parameter(const panel *from, int index, bool is_knob)
{
    const tw_parameter *parameter = tw_parameter_at((size_t)index);
    const int controller = panel_controller_of(from, index);
    const char *help = is_knob ? "Drag or scroll, finely with Shift. Double-click to reset, right-click for more." : "";
    help = *description_of(parameter) != '\0' ? description_of(parameter) : help;
    const caption midi = controller == PLAYER_NONE ? (caption){""} : formatted(" (MIDI controller %d)", controller);
    return formatted("%s%s%s%s", parameter->name, midi.text, *help == '\0' ? "" : ": ", help);
}

bool shows_error(const panel *from)
{
    return *panel_error(from) != '\0' && from->learning == PLAYER_NONE;
}

/// What the pointer's widget is for, or else the whole of a name that it may cut short. It may be "".
static caption describe_widget(const panel *from, const widget *under_pointer)
{
    if (parameter_of(under_pointer) != PLAYER_NONE) {
        return describe_parameter(from, under_pointer->index, under_pointer->action != ACTION_SET);
    }
    if (under_pointer->look == LOOK_GEAR) {
        return caption_of(panel_path_of(from, under_pointer->index));
    }
    if (under_pointer->look == LOOK_ROW) {
        const char *name = browser_entry(&from->browser, (size_t)under_pointer->index)->name;
        return caption_of(strlen(name) > LONG_NAME ? name : "");
    }
    return caption_of(under_pointer->hint != NULL ? under_pointer->hint : "");
}

caption message_caption(const panel *from, const widget *under_pointer)
{
    static const char kept[] = "The saved state is kept until you change the sound.";
    if (shows_error(from)) {
        return from->snapshot.keeps_refused_state ? formatted("%s. %s", panel_error(from), kept)
                                                  : caption_of(panel_error(from));
    }
    if (from->learning != PLAYER_NONE) {
        return formatted("Move a MIDI controller for \"%s\". Click anywhere to cancel.",
                         tw_parameter_at((size_t)from->learning)->name);
    }
    if (from->snapshot.loading) {
        return caption_of("Loading\xE2\x80\xA6");
    }
    if (from->snapshot.keeps_refused_state) {
        return formatted("The sound could not be loaded. %s", kept);
    }
    const caption described = under_pointer != NULL ? describe_widget(from, under_pointer) : caption_of("");
    if (described.text[0] != '\0') {
        return described;
    }
    if (from->page == PAGE_CHOOSE) {
        return caption_of("Click a file to hear it. Double-click or press Enter to take it and go back.");
    }
    if (from->values[TW_PARAMETER_BYPASS] > 0) {
        return caption_of("Bypassed: you hear the dry guitar");
    }
    return from->volume_pedal_db < 0
               ? formatted("The MIDI volume pedal turns the output down by %d dB", -from->volume_pedal_db)
               : caption_of("");
}
