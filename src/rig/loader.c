#include "rig/loader.h"

#include "base/options.h"
#include "rig/matching.h"
#include "rig/parameters.h"

static tw_status prepare_amp(const tw_rig_format *format, const tw_amp_options *given, size_t path, tw_amp **amp,
                             tw_error *error)
{
    tw_amp_options options = TW_AMP_OPTIONS_INIT;
    TW_TRY(tw_amp_options_read(given, &options, error));
    const bool shares = path == TW_PATH_B && options.model == NULL && options.pedal == NULL;
    return given == NULL || shares ? TW_OK : tw_amp_create(format, &options, amp, error);
}

static tw_status prepare_cabinet(const tw_rig_format *format, const tw_cabinet_options *given, tw_cabinet **cabinet,
                                 tw_error *error)
{
    tw_cabinet_options options = TW_CABINET_OPTIONS_INIT;
    TW_TRY(tw_options_merge(&options, sizeof options, given, error));
    return options.samples == NULL ? TW_OK : tw_cabinet_create(format, &options, cabinet, error);
}

static tw_status prepare(const tw_rig_format *format, const tw_rig_changes *changes, tw_gear *made, tw_error *error)
{
    tw_path_gear *a = &made->paths[TW_PATH_A];
    tw_path_gear *b = &made->paths[TW_PATH_B];
    TW_TRY_IN(prepare_amp(format, changes->amp, TW_PATH_A, &a->amp, error), error, "amp");
    TW_TRY_IN(prepare_amp(format, changes->b_amp, TW_PATH_B, &b->amp, error), error, "b_amp");
    TW_TRY_IN(prepare_cabinet(format, changes->cabinet, &a->cabinet, error), error, "cabinet");
    TW_TRY_IN(prepare_cabinet(format, changes->b_cabinet, &b->cabinet, error), error, "b_cabinet");
    return TW_OK;
}

/// Returns `gear` with the changes, whose amps and cabinets are in `made`.
static tw_gear changed(tw_gear gear, const tw_rig_changes *changes, const tw_gear *made)
{
    const bool new_amp[TW_PATHS] = {changes->amp != NULL, changes->b_amp != NULL};
    const bool new_cabinet[TW_PATHS] = {changes->cabinet != NULL, changes->b_cabinet != NULL};
    for (size_t i = 0; i < TW_PATHS; i++) {
        gear.paths[i].amp = new_amp[i] ? made->paths[i].amp : gear.paths[i].amp;
        gear.paths[i].cabinet = new_cabinet[i] ? made->paths[i].cabinet : gear.paths[i].cabinet;
        gear.measured = gear.measured && !new_amp[i] && !new_cabinet[i];
    }
    if (changes->controls != NULL) {
        gear.controls = tw_controls_read(changes->controls);
        gear.controls_version++;
    }
    return gear;
}

static tw_status offer(tw_loader *loader, tw_gear gear, bool matched, tw_error *error)
{
    if (matched && !gear.measured) {
        TW_TRY(tw_matching_measure(loader->format, &gear, &loader->newest, error));
    }
    if (!tw_exchange_offer(loader->exchange, &gear)) {
        return TW_FAIL_MEMORY(error);
    }
    tw_gear_hold(&gear);
    tw_gear_release(&loader->newest);
    loader->newest = gear;
    loader->tried_measuring = gear.measured;
    return TW_OK;
}

tw_status tw_loader_change(tw_loader *loader, const tw_rig_changes *changes, tw_error *error)
{
    tw_gear made = {0};
    tw_status status = prepare(loader->format, changes, &made, error);
    if (status == TW_OK) {
        while (atomic_exchange(&loader->busy, true)) {
        }
        const tw_gear gear = changed(loader->newest, changes, &made);
        const bool matched = changes->controls != NULL ? gear.controls.output_mode == TW_OUTPUT_MATCHED
                                                       : atomic_load(&loader->exchange->wants_matching);
        status = offer(loader, gear, matched, error);
        loader->busy = false;
    }
    tw_gear_release(&made);
    return status;
}

bool tw_loader_owes_measurement(const tw_loader *loader)
{
    return loader->exchange->wants_matching && !loader->tried_measuring;
}

void tw_loader_measure(tw_loader *loader)
{
    if (tw_loader_owes_measurement(loader) && !atomic_exchange(&loader->busy, true)) {
        tw_error ignored; // The gear then plays on, normalized.
        offer(loader, loader->newest, true, &ignored);
        loader->tried_measuring = true;
        loader->busy = false;
    }
}
