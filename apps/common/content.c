#include "common/content.h"

#include "base/text.h"
#include "os/descriptor.h"
#include "os/path.h"

tw_file_type content_at(int descriptor)
{
    uint8_t bytes[255];
    const int64_t size = tw_read_at(descriptor, bytes, sizeof bytes, 0);
    const tw_bytes start = {bytes, size > 0 ? (size_t)size : 0};
    // JSON that an editor saved as UTF-16 or rich text counts too, so that its loader can say how to mend it.
    return tw_bytes_start_with(tw_text_trim_start(start), "{") ? TW_FILE_JSON : tw_sniff(start);
}

tw_file_type content_of(const char *path)
{
    const int descriptor = tw_path_info(path).is_regular ? tw_open_to_read(path) : -1;
    if (descriptor < 0) {
        return TW_FILE_UNKNOWN;
    }
    const tw_file_type type = content_at(descriptor);
    tw_close(descriptor);
    return type;
}

static bool contains(tw_bytes text, const char *wanted)
{
    const uint8_t *found = NULL;
    while (text.size > 0 && (found = memchr(text.data, wanted[0], text.size)) != NULL) {
        text = tw_bytes_from(text, (size_t)(found - text.data));
        if (tw_bytes_start_with(text, wanted)) {
            return true;
        }
        text = tw_bytes_from(text, 1);
    }
    return false;
}

bool is_rig_file(const char *path)
{
    const char *extension = strrchr(path, '.');
    const bool named_so = extension != NULL && tw_ascii_equal_ignoring_case(extension, ".rig");
    const tw_file_type type = content_of(path);
    if (type != TW_FILE_JSON) {
        return named_so && type != TW_FILE_NAMB;
    }
    // An editor that sorts the keys puts the rig's own last, so the first bytes do not tell.
    tw_file_contents file;
    tw_error error;
    const bool opened = tw_file_map(path, SIZE_MAX - 1, &file, &error) == TW_OK;
    const tw_bytes text = {file.data, opened ? file.size : 0};
    const bool is_rig = !contains(text, "\"architecture\"") && (named_so || contains(text, "\"" TW_RIG_FILE_KEY "\""));
    tw_file_release(&file);
    return is_rig;
}
