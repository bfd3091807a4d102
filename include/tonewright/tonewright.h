/// Tonewright plays, converts and compares neural amp models. Include this header; it brings in the rest.
///
/// Three handles lead from a file to sound:
///
///     tw_model   what the file means                        tw_model_load_file()
///     tw_plan    its weights, packed for this processor     tw_plan_create()
///     tw_engine  the state of one stream of audio           tw_engine_create(), tw_engine_process()
///
/// A fourth, tw_rig, plays a model at any rate with levels, a gate, a tone stack and a cabinet.
///
/// The library has no mutable global state. It never prints, and never exits or aborts because of its input.
#ifndef TONEWRIGHT_TONEWRIGHT_H
#define TONEWRIGHT_TONEWRIGHT_H

#include <tonewright/common.h>
#include <tonewright/convert.h>
#include <tonewright/diff.h>
#include <tonewright/engine.h>
#include <tonewright/info.h>
#include <tonewright/memory.h>
#include <tonewright/model.h>
#include <tonewright/parameters.h>
#include <tonewright/rig.h>
#include <tonewright/rig_file.h>

#endif
