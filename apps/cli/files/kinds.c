#include "cli/files/kinds.h"

#include "base/text.h"
#include "cli/console/messages.h"
#include "common/content.h"

#include <string.h>

bool has_extension(const char *name, const char *extension)
{
    const char *own = strrchr(name, '.');
    return own != NULL && tw_ascii_equal_ignoring_case(own, extension);
}

bool has_bank_extension(const char *name)
{
    return has_extension(name, ".nofs") || has_extension(name, ".svpk");
}

int format_for_name(const char *name)
{
    if (has_extension(name, ".nam")) {
        return TW_FORMAT_NAM;
    }
    return has_extension(name, ".namb") ? TW_FORMAT_NAMB : -1;
}

bool has_audio_extension(const char *name)
{
    static const char *const extensions[] = {".wav", ".wave", ".bwf", ".flac", ".aif", ".aiff", ".aifc", ".ogg",
                                             ".oga", ".opus", ".mp3", ".au",   ".caf", ".w64",  ".rf64"};
    bool found = false;
    for (size_t i = 0; i < sizeof extensions / sizeof extensions[0]; i++) {
        found = found || has_extension(name, extensions[i]);
    }
    return found;
}

bool is_model_file(const char *name)
{
    const tw_file_type found = content_of(name);
    return found == TW_FILE_JSON || found == TW_FILE_NAMB || format_for_name(name) >= 0;
}

bool is_audio_file(const char *name)
{
    const tw_file_type found = content_of(name);
    return found == TW_FILE_AUDIO || (found == TW_FILE_UNKNOWN && has_audio_extension(name));
}

bool is_bank_file(const char *name)
{
    const tw_file_type found = content_of(name);
    if (found == TW_FILE_ZIP) {
        return format_for_name(name) < 0;
    }
    return found == TW_FILE_BANK || (has_bank_extension(name) && found != TW_FILE_JSON && found != TW_FILE_NAMB);
}

file_kind identify_file(const char *name, tw_voice **voice)
{
    *voice = NULL;
    if (is_bank_file(name)) {
        return KIND_BANK;
    }
    if (is_rig_file(name)) {
        return KIND_RIG;
    }
    // Both a .nam and an editor's voice are JSON. A file that is named as a model is not parsed twice to find out.
    if (format_for_name(name) >= 0 || content_of(name) != TW_FILE_JSON) {
        return KIND_MODEL;
    }
    tw_error error;
    const tw_status status = tw_voice_load_file(name, voice, &error);
    const bool is_voice = status == TW_OK || status == TW_ERR_INVALID || status == TW_ERR_NO_MEMORY ||
                          (has_bank_extension(name) && status != TW_ERR_UNKNOWN_FORMAT);
    if (is_voice) {
        succeeded(status, name, &error);
    }
    return is_voice ? KIND_VOICE : KIND_MODEL;
}

bool output_name_suits(const char *called, const char *name, file_kind kind, const char *ending)
{
    const char *other = NULL;
    if (kind != KIND_AUDIO && has_audio_extension(name)) {
        other = "a recording";
    } else if (kind != KIND_MODEL && format_for_name(name) >= 0) {
        other = "an amp model";
    } else if (kind != KIND_RIG && has_extension(name, ".rig")) {
        other = "a rig";
    } else if (kind != KIND_BANK && kind != KIND_VOICE && has_bank_extension(name)) { // Editors name their JSON .nofs.
        other = "a voicebank";
    }
    if (other != NULL) {
        say_usage(called, "the output \"%s\" is named like %s, but should end in %s; are the files in the right order?",
                  name, other, ending);
    }
    return other == NULL;
}
