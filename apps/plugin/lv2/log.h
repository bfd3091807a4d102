// Lines in the host's log, or on standard error if it has none: "Tonewright: SUBJECT: what is wrong [E1201]".
// Control characters and broken UTF-8 are written as \xNN. None of this is for the audio thread.
#ifndef TW_PLUGIN_LV2_LOG_H
#define TW_PLUGIN_LV2_LOG_H

#include <lv2/log/logger.h>
#include <tonewright/common.h>

/// Where to log, and what about.
typedef struct reporter {
    LV2_Log_Logger *logger;
    const char *subject;
} reporter;

__attribute__((format(printf, 2, 3))) void log_error(reporter to, const char *format, ...);
void log_warning(reporter to, const char *message);

/// Logs `error` unless `status` is TW_OK, and returns whether it is.
bool log_unless_ok(reporter to, tw_status status, const tw_error *error);

/// A player_log_fn, whose context is the logger.
void log_player(void *logger, const char *subject, const tw_error *report);

#endif
