#include "os/descriptor.h"

#include "base/numbers.h"
#include "os/windows/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>

int tw_open_to_write(const char *path)
{
    const int descriptor = tw_descriptor_for(tw_open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0));
    tw_file_stamp stamp;
    if (descriptor >= 0 && GetFileType(tw_handle_of(descriptor)) == FILE_TYPE_DISK && tw_stamp_of(descriptor, &stamp) &&
        !stamp.is_regular) {
        tw_close(descriptor);
        errno = EISDIR;
        return -1;
    }
    return descriptor;
}

int tw_create_new(const char *path)
{
    return tw_descriptor_for(tw_open_handle(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW, 0));
}

int tw_duplicate(int descriptor)
{
    return _dup(descriptor);
}

int64_t tw_position(int descriptor)
{
    if (GetFileType(tw_handle_of(descriptor)) != FILE_TYPE_DISK) { // Seeking in a pipe would seem to succeed.
        errno = ESPIPE;
        return -1;
    }
    return _telli64(descriptor);
}

/// Windows has no way to read or write elsewhere that leaves the position alone. Returns the position to go back to.
static int64_t visit(int descriptor, int64_t offset)
{
    const int64_t before = tw_position(descriptor);
    return before >= 0 && _lseeki64(descriptor, offset, SEEK_SET) >= 0 ? before : -1;
}

int64_t tw_read_at(int descriptor, void *data, size_t size, int64_t offset)
{
    const int64_t before = visit(descriptor, offset);
    const int64_t got = before >= 0 ? tw_read(descriptor, data, size) : -1;
    return before >= 0 && visit(descriptor, before) >= 0 ? got : -1;
}

bool tw_write_at(int descriptor, const void *data, size_t size, int64_t offset)
{
    const int64_t before = visit(descriptor, offset);
    const bool written = before >= 0 && tw_write_all(descriptor, data, size);
    return before >= 0 && visit(descriptor, before) >= 0 && written;
}

bool tw_write_all(int descriptor, const void *data, size_t size)
{
    for (const char *rest = data; size > 0;) {
        DWORD written = 0;
        if (!WriteFile(tw_handle_of(descriptor), rest, (DWORD)tw_min(size, TW_MOST_BYTES_AT_ONCE), &written, NULL)) {
            return tw_fail_from_windows();
        }
        rest += written;
        size -= written;
    }
    return true;
}

/// For >>, cmd.exe only starts at the end. Unlike tw_stamp_of(), this works on a handle that may only write.
bool tw_is_appending(int descriptor)
{
    LARGE_INTEGER size;
    return GetFileSizeEx(tw_handle_of(descriptor), &size) && size.QuadPart > 0;
}

void tw_start_flush(int descriptor)
{
    (void)descriptor; // Windows starts within a second by itself.
}

bool tw_flush(int descriptor)
{
    return FlushFileBuffers(tw_handle_of(descriptor)) || GetLastError() == ERROR_INVALID_FUNCTION ||
           tw_fail_from_windows();
}

void tw_set_permissions(int descriptor, unsigned permissions)
{
    (void)descriptor, (void)permissions; // A new file gets those of its folder.
}

void tw_reserve_standard_streams(void)
{
    // The C library keeps their numbers by itself, even without handles.
}
