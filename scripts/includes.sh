#!/bin/sh
# Usage: includes.sh, from the project's root.
# Checks what each C file of include/, src/ and apps/ includes, directly or through other headers, against the table.
set -eu

# A row is the start of a path, then what the files there may reach. The longest match counts, and a file that matches
# no row is an error. A file may always reach its own row's files, the public headers and the @c group.
#
# "x/" is a folder of ours, with its subfolders. "<x>" is another project's header, or the start of its name.
# "@x" stands for the row of that name, which must come earlier.
table() {
    cat <<'EOF'
# Standard C, without the headers that speak to the operating system: signal.h, threads.h, time.h and locale.h.
@c          <assert.h> <ctype.h> <errno.h> <float.h> <inttypes.h> <limits.h> <math.h> <stdalign.h> <stdarg.h>
@c          <stdatomic.h> <stdbool.h> <stddef.h> <stdint.h> <stdio.h> <stdlib.h> <string.h>
# The compiler's own.
@c          <arm_neon.h> <cpuid.h> <emmintrin.h> <immintrin.h> <wasm_simd128.h> <xmmintrin.h> <sanitizer/>
@posix      <dirent.h> <dlfcn.h> <fcntl.h> <poll.h> <pthread.h> <signal.h> <sys/> <termios.h> <time.h> <unistd.h>

include/

# The core.
src/base/
src/model/              src/base/
src/engine/             src/base/ src/model/
src/engine/fft_kiss.c   src/base/ src/model/ src/engine/ <kiss_fftr.h>
src/formats/binary/     src/base/ src/model/
src/formats/tone3000/   src/base/ src/model/ src/formats/binary/
src/firmware_memory.c   src/base/ src/model/ src/engine/ src/formats/binary/ src/formats/tone3000/
src/standalone.c        src/base/ src/model/ src/engine/ src/formats/binary/ src/formats/tone3000/

# The rest of the libraries. Of src/os, they reach only the part that has no threads, signals or mutable globals.
src/os/                 src/base/
src/os/posix/           src/base/ src/os/ @posix
src/os/windows/         src/base/ src/os/ <fcntl.h> <io.h> <process.h> <shlobj.h> <wchar.h> <windows.h>
src/json/               src/base/ <json.h> <printbuf.h>
src/formats/            src/base/ src/model/ src/json/ src/os/file.h <json.h> <zlib.h>
src/rig/                src/base/ src/model/ src/engine/ <speex/>
src/rig_file/           src/base/ src/json/ src/os/file.h src/os/names.h <json.h>
src/bank/               src/base/ src/json/ src/formats/safetensors/ src/os/file.h <json.h> <md5.h> <sha2.h> <zip.h>

# The programs reach models, engines, rigs and banks only through the public headers.
@apps       src/base/ src/os/ src/json/ apps/common/ <json.h> <sndfile.h>
apps/common/            @apps
apps/player/            @apps
apps/cli/               @apps
apps/cli/arguments.c    @apps apps/cli/ <getopt.h>
apps/cli/live/          @apps apps/cli/ apps/player/ <jack/> <speex/>
apps/cli/measure/       @apps <kiss_fftr.h>
apps/cli/report/        @apps apps/cli/ <kiss_fftr.h> <page.css.inc> <byte_map.js.inc> <chart.js.inc>
apps/cli/report/        <collection.css.inc> <collection.js.inc>
apps/cli/score/         @apps apps/cli/ <kiss_fftr.h> <speex/>
apps/plugin/window/     @apps apps/player/ <wchar.h> <wctype.h> <nanovg.h> <nanovg_gl.h> <pugl/>
apps/plugin/window/keyboard_x11.c             apps/plugin/window/keyboard.h <pugl/> <X11/>
apps/plugin/window/visibility_x11.c           apps/plugin/window/visibility.h <pugl/> <X11/>
apps/plugin/window/system_fonts_fontconfig.c  apps/plugin/window/system_fonts.h <nanovg.h> <fontconfig/>
apps/plugin/window/keyboard_windows.c         apps/plugin/window/keyboard.h <pugl/> <windows.h>
apps/plugin/window/visibility_windows.c       apps/plugin/window/visibility.h <pugl/> <windows.h>
apps/plugin/window/system_fonts_windows.c     apps/plugin/window/system_fonts.h src/base/ <nanovg.h> <windows.h>
apps/plugin/window/window_class_windows.c     apps/plugin/window/window_class.h <windows.h>
apps/plugin/lv2/ui.c    @apps apps/player/ apps/plugin/lv2/ apps/plugin/window/window.h <lv2/>
apps/plugin/common/     @apps apps/player/ apps/plugin/window/values.h
apps/plugin/clap/       @apps apps/player/ apps/plugin/common/ apps/plugin/window/window.h <clap/>
apps/plugin/vst3/       @apps apps/player/ apps/plugin/common/ apps/plugin/window/window.h <travesty/>
apps/plugin/lv2/        @apps apps/player/ <lv2/>
apps/web/               src/base/ apps/common/demo/
# The worklet fades between whole rigs, which the public API does not, and by the rig's own curve.
apps/web/module/deck.c  src/base/ apps/web/ src/rig/audio.h src/rig/crossfade.h
EOF
}

{
    table
    find include src apps -name '*.[ch]' -o -name '*.def' | sort | sed 's/^/file /'
} | awk -f "$(dirname "$0")/includes.awk" >&2
