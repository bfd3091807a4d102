#include "cli/kinds.h"

#include "cli/messages.h"
#include "common/content.h"

#include <string.h>
#include <strings.h>

bool has_extension(const char *name, const char *extension)
{
    const char *own = strrchr(name, '.');
    return own != NULL && strcasecmp(own, extension) == 0;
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
    const content found = content_of(name);
    return found == CONTENT_JSON || found == CONTENT_NAMB || format_for_name(name) >= 0;
}

bool is_bank_file(const char *name)
{
    const content found = content_of(name);
    if (found == CONTENT_ZIP) {
        return format_for_name(name) < 0;
    }
    return found == CONTENT_BANK || (has_bank_extension(name) && found != CONTENT_JSON && found != CONTENT_NAMB);
}

file_kind identify_file(const char *name, tw_voice **voice)
{
    *voice = NULL;
    if (is_bank_file(name)) {
        return KIND_BANK;
    }
    // Both a .nam and an editor's voice are JSON. A file that is named as a model is not parsed twice to find out.
    if (format_for_name(name) >= 0 || content_of(name) != CONTENT_JSON) {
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
    } else if (kind != KIND_BANK && kind != KIND_VOICE && has_bank_extension(name)) { // Editors name their JSON .nofs.
        other = "a voicebank";
    }
    if (other != NULL) {
        say_usage(called, "the output \"%s\" is named like %s, but should end in %s; are the files in the right order?",
                  name, other, ending);
    }
    return other == NULL;
}
