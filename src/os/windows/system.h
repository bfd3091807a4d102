// Between our ways and those of Windows: UTF-8 and UTF-16, descriptors and handles, `errno` and error codes.
// A function that fails leaves the reason in `errno`.
#ifndef TW_OS_WINDOWS_SYSTEM_H
#define TW_OS_WINDOWS_SYSTEM_H

#include "os/file.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/// Nothing that we have open stands in another program's way.
#define TW_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/// Sets `errno` from the last error of Windows, and returns false.
bool tw_fail_from_windows(void);

/// Gives an absolute path in the form that has no limit of 260 characters. A device keeps its own, such as \\.\NUL.
bool tw_wide_path(const char *path, wchar_t wide[TW_PATH_SIZE]);
bool tw_is_device_path(const wchar_t *wide);

bool tw_narrow_text(const wchar_t *wide, char *text, size_t size);

/// It opens folders too. Returns INVALID_HANDLE_VALUE if it fails.
HANDLE tw_open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags);

/// Takes ownership of `handle`, and passes on the failure of tw_open_handle().
int tw_descriptor_for(HANDLE handle);
HANDLE tw_handle_of(int descriptor);

static inline uint64_t tw_join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32U | low;
}

#endif
