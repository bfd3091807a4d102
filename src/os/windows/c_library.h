// Makes up for what the C library of Windows lacks. The build includes it at the top of every file.
#ifndef TW_OS_WINDOWS_C_LIBRARY_H
#define TW_OS_WINDOWS_C_LIBRARY_H

#include <errno.h>
#include <math.h>
#include <string.h>

enum { EDQUOT = 1000 }; // It is never set: a full quota gives ENOSPC.

char *strndup(const char *text, size_t most);

/// The library's own has no words for half of the numbers, and calls EBUSY "Resource device".
const char *tw_errno_text(int number);
#define strerror tw_errno_text

// MinGW's own use the slow x87 unit, and set off warnings about conversions.
#undef isfinite
#undef isinf
#undef isnan
#undef signbit
#define isfinite __builtin_isfinite
#define isinf __builtin_isinf
#define isnan __builtin_isnan
#define signbit __builtin_signbit

// To GCC, "printf" means Microsoft's old dialect here, and not the one that is in use.
#if !defined(__clang__)
#define TW_PRINTF_DIALECT gnu_printf
#endif

#endif
