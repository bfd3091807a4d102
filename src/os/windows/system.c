#include "os/windows/system.h"

#include "os/names.h"

#include <fcntl.h>
#include <io.h>
#include <wchar.h>

static int errno_for(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
    case ERROR_PIPE_BUSY:
        return EBUSY;
    case ERROR_ACCESS_DENIED:
    case ERROR_NETWORK_ACCESS_DENIED:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    case ERROR_INVALID_NAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_CANT_RESOLVE_FILENAME:
        return ELOOP;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_FILE_TOO_LARGE:
        return EFBIG;
    case ERROR_NOT_READY:
        return ENODEV;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    default:
        return EIO;
    }
}

bool tw_fail_from_windows(void)
{
    errno = errno_for(GetLastError());
    return false;
}

bool tw_is_device_path(const wchar_t *wide)
{
    return wcsncmp(wide, L"\\\\.\\", 4) == 0;
}

/// Windows would only call such a name invalid.
static bool has_too_long_a_part(const wchar_t *path)
{
    size_t length = 0;
    for (; *path != L'\0' && length <= 255; path++) {
        length = *path == L'\\' ? 0 : length + 1;
    }
    return length > 255;
}

bool tw_wide_path(const char *path, wchar_t wide[TW_PATH_SIZE])
{
    static const wchar_t LONG_FORM[] = L"\\\\?\\";
    static const wchar_t LONG_SERVER_FORM[] = L"\\\\?\\UNC\\";
    enum { ROOM = TW_PATH_SIZE - sizeof LONG_SERVER_FORM / sizeof(wchar_t) };
    if (*path == '\0') {
        errno = ENOENT;
        return false;
    }
    // Windows takes the long form as it stands, so "..", slashes and the current folder are dealt with first.
    wchar_t full[ROOM];
    const bool converted = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, TW_PATH_SIZE) > 0;
    const DWORD length = converted ? GetFullPathNameW(wide, ROOM, full, NULL) : 0;
    if (length == 0) {
        return tw_fail_from_windows();
    }
    if (length >= ROOM || has_too_long_a_part(full)) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (strchr(path + tw_root_length(path), ':') != NULL) { // It would name a hidden stream inside another file.
        errno = EILSEQ;
        return false;
    }
    if (tw_is_device_path(full) && !tw_is_device_path(wide) && strchr(tw_path_last_part(path), '.') != NULL) {
        errno = ENXIO; // Whoever writes aux.wav means a file.
        return false;
    }
    if (tw_is_device_path(full) || wcsncmp(full, LONG_FORM, wcslen(LONG_FORM)) == 0) {
        wcscpy(wide, full);
    } else if (full[0] == L'\\') {
        wcscat(wcscpy(wide, LONG_SERVER_FORM), full + 2);
    } else {
        wcscat(wcscpy(wide, LONG_FORM), full);
    }
    return true;
}

bool tw_narrow_text(const wchar_t *wide, char *text, size_t size)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)size, NULL, NULL) > 0 || tw_fail_from_windows();
}

HANDLE tw_open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    wchar_t wide[TW_PATH_SIZE];
    if (!tw_wide_path(path, wide)) {
        return INVALID_HANDLE_VALUE;
    }
    flags |= disposition == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : 0;
    HANDLE handle = CreateFileW(wide, access, TW_SHARE_ALL, NULL, disposition, flags, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        tw_fail_from_windows();
        if ((access & GENERIC_READ) != 0 && strpbrk(path + tw_root_length(path), "*?") != NULL) {
            errno = ENOENT; // A wildcard that is still here has matched nothing.
        }
    }
    return handle;
}

int tw_descriptor_for(HANDLE handle)
{
    if (handle == INVALID_HANDLE_VALUE) {
        return -1;
    }
    const int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(handle);
    }
    return descriptor;
}

HANDLE tw_handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}
