#include "common/content.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

content content_at(int descriptor)
{
    static const struct {
        const char *start;
        content kind;
    } signatures[] = {{"{", CONTENT_JSON},
                      {"BMAN", CONTENT_NAMB},
                      {"\x80\xF5", CONTENT_BANK},
                      {"SVPK", CONTENT_BANK},
                      {"PK", CONTENT_ZIP},
                      {"<", CONTENT_WEB_PAGE},
                      {"version https://git-lfs", CONTENT_LFS_POINTER}};
    char bytes[256] = "";
    if (pread(descriptor, bytes, sizeof bytes - 1, 0) <= 0) {
        return CONTENT_OTHER;
    }
    const char *start = bytes + strspn(bytes, "\xEF\xBB\xBF \t\r\n");
    for (size_t i = 0; i < sizeof signatures / sizeof signatures[0]; i++) {
        if (strncmp(start, signatures[i].start, strlen(signatures[i].start)) == 0) {
            return signatures[i].kind;
        }
    }
    return CONTENT_OTHER;
}

content content_of(const char *path)
{
    struct stat facts;
    const int descriptor = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        return CONTENT_OTHER;
    }
    const content kind = content_at(descriptor);
    close(descriptor);
    return kind;
}
