// Looking up the arrays of a voice, wherever it came from.
#include "bank/bank.h"

const tw_voice *tw_bank_voice(const tw_bank *bank)
{
    return bank != NULL ? &bank->voice : NULL;
}

const tw_voice_array *tw_voice_array_at(const tw_voice *voice, size_t index)
{
    return voice != NULL && index < voice->count ? &voice->arrays[index].view : NULL;
}

static tw_name name_of(const tw_voice *voice, size_t index)
{
    return (tw_name){voice->arrays[index].view.part, voice->arrays[index].view.name, index};
}

static const tw_array *array_at(const tw_voice *voice, size_t position)
{
    return position != TW_NO_POSITION ? &voice->arrays[position] : NULL;
}

void tw_voice_sort_names(tw_voice *voice, tw_name *room)
{
    for (size_t i = 0; i < voice->count; i++) {
        room[i] = name_of(voice, i);
    }
    voice->names = (tw_names){room, voice->count};
    tw_names_sort(voice->names);
}

const tw_array *tw_voice_find(const tw_voice *voice, tw_voice_part part, tw_blob name)
{
    return array_at(voice, tw_names_find(voice->names, part, name));
}

const tw_array *tw_voice_counterpart(const tw_voice *of, size_t index, const tw_voice *in)
{
    return array_at(in, tw_names_match(of->names, name_of(of, index), in->names));
}

const tw_voice_array *tw_voice_match_array(const tw_voice *voice, size_t index, const tw_voice *other)
{
    const bool exists = other != NULL && tw_voice_array_at(voice, index) != NULL;
    const tw_array *match = exists ? tw_voice_counterpart(voice, index, other) : NULL;
    return match != NULL ? &match->view : NULL;
}
