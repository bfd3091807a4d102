// The process, and the signals that end it. A handler may run on any thread, between any two instructions.
// Stop signals, alarms and broken pipes are for `live`, and do not exist on Windows.
#ifndef TW_OS_PROCESS_H
#define TW_OS_PROCESS_H

typedef void tw_signal_handler(void);

long tw_process_id(void);

/// Calls `clean_up` before a signal such as Ctrl-C ends the process. Signals that are already caught or ignored stay
/// so.
void tw_on_fatal_signal(tw_signal_handler *clean_up);

/// Makes Ctrl-C and the other termination signals call `handler` instead. If SIGHUP is ignored, as under nohup, it
/// stays ignored.
void tw_on_stop_signal(tw_signal_handler *handler);

/// Calls `handler` once, after `seconds`. There is one such timer. A handler may set it.
void tw_set_alarm(unsigned seconds, tw_signal_handler *handler);

/// A lock for data that handlers share with threads. No handler runs on the thread that holds it, so one may wait for
/// it.
void tw_signal_lock(void);
void tw_signal_unlock(void);

// These make a write fail with an error, where a signal would have ended the process.
void tw_survive_broken_pipes(void);
void tw_survive_file_size_limit(void);

#endif
