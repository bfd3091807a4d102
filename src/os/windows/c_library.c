#include "os/windows/c_library.h"

#include "os/windows/system.h"

#include <stdlib.h>

#undef strerror

char *strndup(const char *text, size_t most)
{
    const size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy != NULL ? memcpy(copy, text, length) : NULL;
}

const char *tw_errno_text(int number)
{
    // This is how the library's write(), which libsndfile calls, tells that nothing reads a pipe any more.
    number = number == EINVAL && (_doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED) ? EPIPE : number;
    switch (number) {
    case EBUSY:
        return "Another program has it open; close it there and try again";
    case EILSEQ:
        return "The name is not UTF-8, or has one of < > : \" | ? *, which Windows does not allow";
    case ELOOP:
        return "Too many levels of symbolic links";
    case ENAMETOOLONG:
        return "File name too long";
    case ENOMEM:
        return "Cannot allocate memory";
    case ENXIO:
        return "Windows keeps that name for a device, whatever its extension";
    default:
        return strerror(number);
    }
}
