-- Run by ardour.sh. Each track's input is a sine, and its meter comes after the plugin.
local home, step = os.getenv("HOME"), os.getenv("STEP")
local BASS, OVERSAMPLING, OUTPUT_GAIN = 8, 12, 16
local INPUT_DB = -18 -- The dummy driver's sine.
local CONTROLLER = 20 -- quiet.rig maps it to the output's gain.

local function await(what, condition)
    for _ = 1, 600 do
        if condition() then
            return
        end
        sleep(0.05)
    end
    error("gave up waiting for " .. what)
end

-- The meter counts a MIDI input as its first channel.
local function await_level(track, expected, meanwhile)
    local level
    local last_channel = track:n_outputs():n_total() - 1
    local heard = pcall(await, "a level", function()
        if meanwhile then meanwhile() end
        level = track:peak_meter():meter_level(last_channel, ARDOUR.MeterType.MeterPeak)
        return math.abs(level - expected) < 0.1
    end)
    assert(heard, string.format("%s is at %.2f dB, and not %.2f", track:name(), level, expected))
    print(string.format("%s: %.2f dB", track:name(), level))
end

-- A preset is the one way to give a state to a plugin from here.
local function write_vst3_preset(name)
    local rig = assert(io.open(home .. "/" .. name .. ".rig", "rb"))
    local state = rig:read("a")
    rig:close()
    local header_size = 48
    local preset = assert(io.open(home .. "/.vst3/presets/Tonewright/Tonewright/" .. name .. ".vstpreset", "wb"))
    preset:write(string.pack("<c4i4c32i8", "VST3", 1, "546F6E65777269676874A1C45E0D3B72", header_size + #state), state,
                 string.pack("<c4i4c4i8i8", "List", 1, "Comp", header_size, #state))
    preset:close()
end

local function add_track(name, channels, plugin, format)
    local track = Session:new_audio_track(channels, channels, nil, 1, name, ARDOUR.PresentationInfo.max_order,
                                          ARDOUR.TrackMode.Normal, false):front()
    for channel = 0, channels - 1 do
        track:input():audio(channel):connect("system:capture_1")
    end
    track:monitoring_control():set_value(ARDOUR.MonitorChoice.MonitorInput, PBD.GroupControlDisposition.NoGroup)
    local processor = ARDOUR.LuaAPI.new_plugin(Session, plugin, format, "")
    assert(not processor:isnil(), "Ardour does not list " .. plugin)
    assert(track:add_processor_by_index(processor, 0, nil, true) == 0)
    return track, processor:to_insert()
end

local function load_preset(insert, name)
    local preset = insert:plugin(0):preset_by_label(name)
    assert(preset and preset.valid, "Ardour does not list the preset " .. name)
    local loaded = true
    for copy = 0, insert:get_count() - 1 do
        loaded = insert:plugin(copy):load_preset(preset) and loaded
    end
    return loaded
end

local function save()
    write_vst3_preset("quiet")
    write_vst3_preset("newer")
    create_session(home .. "/project", "project", 48000)

    local track, insert = add_track("VST3", 1, "Tonewright", ARDOUR.PluginType.VST3)
    assert(ARDOUR.LuaAPI.get_processor_param(insert, BASS) == 5, "the bass does not start at its default")
    assert(load_preset(insert, "quiet"))
    await_level(track, INPUT_DB - 20)
    assert(insert:signal_latency() == 0)
    ARDOUR.LuaAPI.set_processor_param(insert, OUTPUT_GAIN, 6.5)
    ARDOUR.LuaAPI.set_processor_param(insert, OVERSAMPLING, 1)
    await("the latency", function() return insert:signal_latency() > 0 end)
    await_level(track, INPUT_DB - 13.5)

    local _, refusing = add_track("Refused", 1, "Tonewright", ARDOUR.PluginType.VST3)
    load_preset(refusing, "newer")

    -- Projects from before the LV2 had a MIDI input rely on this.
    local stereo, doubled = add_track("LV2", 2, "urn:tonewright:mono", ARDOUR.PluginType.LV2)
    assert(doubled:get_count() == 2, "the mono LV2 does not play both sides of a stereo track")
    assert(load_preset(doubled, "quiet"))
    await_level(stereo, INPUT_DB - 20)
    assert(Session:save_state("", false, false, false) == 0)
end

local function move_controller(track, input, expected)
    local midi = ARDOUR.ChanCount(ARDOUR.DataType("midi"), 1)
    local pedal = Session:new_midi_track(midi, midi, false, ARDOUR.PluginInfo(), nil, nil, 1, "Pedal",
                                         ARDOUR.PresentationInfo.max_order, ARDOUR.TrackMode.Normal, false):front()
    assert(pedal:output():midi(0):connect(input:midi(0):name()) == 0)
    local message = C.ByteVector()
    message:add({0xB0, CONTROLLER, 100})
    await_level(track, expected, function()
        pedal:write_immediate_event(Evoral.EventType.MIDI_EVENT, message:size(), message:to_array())
    end)
end

local function reopen()
    load_session(home .. "/project", "project")
    local track = Session:route_by_name("VST3")
    local insert = track:nth_plugin(0):to_insert()
    assert(math.abs(ARDOUR.LuaAPI.get_processor_param(insert, OUTPUT_GAIN) - 6.5) < 1e-4)
    await("the latency", function() return insert:signal_latency() > 0 end)
    await_level(track, INPUT_DB - 13.5)
    local stereo = Session:route_by_name("LV2")
    await_level(stereo, INPUT_DB - 20)

    local controlled = INPUT_DB - 20 - 40 + 80 * 100 / 127
    assert(stereo:add_sidechain(stereo:nth_plugin(0)))
    move_controller(stereo, stereo:nth_plugin(0):to_insert():sidechain_input(), controlled)
    assert(track:input():add_port("", nil, ARDOUR.DataType("midi")) == 0)
    move_controller(track, track:input(), controlled)
    assert(Session:save_state("", false, false, false) == 0)
end

assert(AudioEngine:set_backend("None (Dummy)", "", ""):set_device_name("Sine Wave") == 0)
if step == "save" then save() else reopen() end
close_session()
print(step .. ": passed")
