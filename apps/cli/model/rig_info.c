#include "cli/model/rig_info.h"

#include "cli/console/fatal.h"
#include "cli/console/json_out.h"
#include "cli/console/messages.h"
#include "cli/files/paths.h"
#include "cli/model/model_info.h"
#include "cli/model/rig_files.h"

/// Reads the slots one at a time, so that every missing file is named.
static bool read_each_slot(tw_rig_file *all, const char *name)
{
    bool complete = true;
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        tw_rig_file *one = NULL;
        must_have_had_memory(tw_rig_file_create(&one, NULL) == TW_OK);
        tw_rig_file_copy_slot(one, slot, all);
        complete = read_rig_slots(one, name, (loading){0}) && complete;
        tw_rig_file_copy_slot(all, slot, one);
        tw_rig_file_free(one);
    }
    return complete;
}

/// Returns NULL unless the parameter is a choice.
static const char *choice_for(const tw_parameter *parameter, double value)
{
    const tw_choice *choice = parameter->choices;
    while (choice->id != NULL && choice->value != value) {
        choice++;
    }
    return choice->id;
}

static void print_value(const tw_parameter *parameter, double value)
{
    if (parameter->kind == TW_KIND_NUMBER) {
        printf("%g%s%s", value, parameter->unit[0] >= 'A' ? " " : "", parameter->unit);
    } else if (parameter->kind == TW_KIND_SWITCH) {
        fputs(value > 0 ? "on" : "off", stdout);
    } else {
        fputs(choice_for(parameter, value), stdout);
    }
}

static void print_slot(const char *id, const tw_slot_contents *contents)
{
    printf("%-19s%s", id, contents->embedded ? "embedded " : "");
    print_visibly(stdout, contents->embedded ? last_part_of(contents->path) : contents->path);
    const tw_impulse_response *cabinet = &contents->cabinet;
    if (contents->model != NULL) {
        const tw_model_info info = info_of(contents->model);
        printf(" (%s%s", info.architecture, info.name != NULL ? ", " : "");
        print_visibly(stdout, info.name != NULL ? info.name : "");
        puts(")");
    } else if (cabinet->left != NULL) {
        printf(" (%.0f ms at %g Hz, ", 1000 * (double)cabinet->frames / cabinet->sample_rate, cabinet->sample_rate);
        if (contents->channel > 1) {
            printf("channel %zu)\n", contents->channel);
        } else {
            puts(cabinet->right != NULL ? "stereo)" : "mono)");
        }
    } else {
        puts(" (cannot be read)");
    }
}

static void print_rig(const tw_rig_file *file, const char *name)
{
    printf("%-19s", "File");
    print_visibly(stdout, name);
    printf("\n%-19sRig\n", "Format");
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        if (tw_rig_file_slot(file, slot) != NULL) {
            print_slot(tw_file_slot_id(slot), tw_rig_file_slot(file, slot));
        }
    }
    const tw_parameter *parameter = NULL;
    for (size_t i = 0; (parameter = tw_parameter_at(i)) != NULL; i++) {
        if (tw_rig_file_get(file, parameter) != parameter->range.default_value) {
            printf("%-19s", parameter->id);
            print_value(parameter, tw_rig_file_get(file, parameter));
            putchar('\n');
        }
    }
    for (size_t controller = 0; controller < TW_MIDI_CONTROLLERS; controller++) {
        const tw_midi_mapping mapping = tw_rig_file_get_midi(file, controller);
        if (mapping.parameter != NULL) {
            printf("midi.%-14zu%s, from ", controller, mapping.parameter->id);
            print_value(mapping.parameter, mapping.from);
            fputs(" to ", stdout);
            print_value(mapping.parameter, mapping.to);
            putchar('\n');
        }
    }
}

static void put_parameter(json_object *object, const char *key, const tw_parameter *parameter, double value)
{
    if (parameter->kind == TW_KIND_NUMBER) {
        put_number(object, key, value, 15);
    } else if (parameter->kind == TW_KIND_SWITCH) {
        put_value(object, key, json_object_new_boolean(value > 0));
    } else {
        put_text(object, key, choice_for(parameter, value));
    }
}

static void put_slot(json_object *object, const tw_slot_contents *contents)
{
    put_text(object, "path", contents->embedded ? last_part_of(contents->path) : contents->path);
    put_value(object, "embedded", json_object_new_boolean(contents->embedded));
    put_value(object, "readable", json_object_new_boolean(contents->model != NULL || contents->cabinet.left != NULL));
    if (contents->model != NULL) {
        json_object *rows = must_have(json_object_new_array());
        add_model_json(rows, contents->model, contents->path, false);
        put_value(object, "model", json_object_get(json_object_array_get_idx(rows, 0)));
        json_object_put(rows);
    } else if (contents->cabinet.left != NULL) {
        put_count(object, "channels", contents->cabinet.right != NULL ? 2 : 1);
        put_count(object, "frames", contents->cabinet.frames);
        put_number(object, "sample_rate", contents->cabinet.sample_rate, 15);
    }
}

static void add_rig_json(json_object *row, const tw_rig_file *file, const char *name)
{
    put_text(row, "file", name);
    put_text(row, "kind", "rig");
    json_object *files = put_value(row, "files", json_object_new_object());
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        if (tw_rig_file_slot(file, slot) != NULL) {
            put_slot(put_value(files, tw_file_slot_id(slot), json_object_new_object()), tw_rig_file_slot(file, slot));
        }
    }
    json_object *parameters = put_value(row, "parameters", json_object_new_object());
    const tw_parameter *parameter = NULL;
    for (size_t i = 0; (parameter = tw_parameter_at(i)) != NULL; i++) {
        put_parameter(parameters, parameter->id, parameter, tw_rig_file_get(file, parameter));
    }
    json_object *midi = put_value(row, "midi", json_object_new_array());
    for (size_t controller = 0; controller < TW_MIDI_CONTROLLERS; controller++) {
        const tw_midi_mapping mapping = tw_rig_file_get_midi(file, controller);
        if (mapping.parameter != NULL) {
            json_object *object = push_object(midi);
            put_count(object, "controller", controller);
            put_text(object, "parameter", mapping.parameter->id);
            put_parameter(object, "from", mapping.parameter, mapping.from);
            put_parameter(object, "to", mapping.parameter, mapping.to);
        }
    }
}

bool describe_rig(const char *name, json_object *rows)
{
    tw_rig_file *file = load_rig_file(name, (loading){0});
    if (file == NULL) {
        return false;
    }
    const bool complete = read_each_slot(file, name);
    if (rows != NULL) {
        add_rig_json(push_object(rows), file, name);
    } else {
        print_rig(file, name);
    }
    tw_rig_file_free(file);
    return complete;
}

static void print_rig_row(const tw_rig_file *file, const char *name)
{
    print_visibly(stdout, name);
    const char *separator = ": ";
    for (tw_file_slot slot = 0; tw_file_slot_id(slot) != NULL; slot++) {
        const tw_slot_contents *contents = tw_rig_file_slot(file, slot);
        if (contents != NULL) {
            printf("%s%s ", separator, tw_file_slot_id(slot));
            print_visibly(stdout, last_part_of(contents->path));
            fputs(contents->embedded ? " (embedded)" : "", stdout);
            separator = ", ";
        }
    }
    putchar('\n');
}

bool print_rig_table(char *const *names, size_t count)
{
    bool complete = true;
    fputs(count > 0 ? "Rig: its files\n" : "", stdout);
    for (size_t i = 0; i < count; i++) {
        tw_rig_file *file = load_rig_file(names[i], (loading){0});
        complete = file != NULL && read_each_slot(file, names[i]) && complete;
        if (file != NULL) {
            print_rig_row(file, names[i]);
        }
        tw_rig_file_free(file);
    }
    return complete;
}
