// CLAP's interface, from its own headers or from the part of them that DPF carries.
#ifndef TW_PLUGIN_CLAP_API_H
#define TW_PLUGIN_CLAP_API_H

#if __has_include(<clap/clap.h>)
#include <clap/clap.h>
#else
#include <clap/entry.h>
#include <clap/ext/audio-ports.h>
#include <clap/ext/gui.h>
#include <clap/ext/latency.h>
#include <clap/ext/note-ports.h>
#include <clap/ext/params.h>
#include <clap/ext/state.h>
#include <clap/ext/timer-support.h>
#include <clap/plugin-factory.h>

// DPF leaves out these two extensions. Their layout has been fixed since CLAP 1.0.
#define CLAP_EXT_TAIL "clap.tail"
#define CLAP_EXT_RENDER "clap.render"

enum { CLAP_RENDER_REALTIME, CLAP_RENDER_OFFLINE };

typedef struct {
    uint32_t (*get)(const clap_plugin_t *);
} clap_plugin_tail_t;

typedef struct {
    void (*changed)(const clap_host_t *);
} clap_host_tail_t;

typedef struct {
    bool (*has_hard_realtime_requirement)(const clap_plugin_t *);
    bool (*set)(const clap_plugin_t *, int32_t mode);
} clap_plugin_render_t;
#endif

/// CLAP_PARAM_IS_ENUM, which headers before CLAP 1.2 lack. Hosts show such a parameter as a list.
enum { PARAMETER_IS_ENUM = 1 << 16 };

#endif
