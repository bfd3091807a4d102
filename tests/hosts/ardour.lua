-- Run by ardour.sh. The track's input is a sine, and its meter comes after the plugin.
local home, step = os.getenv("HOME"), os.getenv("STEP")
local OVERSAMPLING, OUTPUT_GAIN = 12, 16

local function await(what, condition)
    for _ = 1, 600 do
        if condition() then
            return
        end
        sleep(0.05)
    end
    error("gave up waiting for " .. what)
end

local function await_level(track, expected)
    local level
    local heard = pcall(await, "a level", function()
        level = track:peak_meter():meter_level(0, ARDOUR.MeterType.MeterPeak)
        return math.abs(level - expected) < 0.1
    end)
    assert(heard, string.format("the level is %.2f dB, and not %.2f", level, expected))
    print(string.format("level: %.2f dB", level))
end

-- A preset is the one way to give a state to a plugin from here. Its model turns the sound down by 20 dB.
local function write_preset()
    local model = assert(io.open(home .. "/quiet.rig", "rb"))
    local state = model:read("a")
    model:close()
    local header_size = 48
    local preset = assert(io.open(home .. "/.vst3/presets/Tonewright/Tonewright/Quiet.vstpreset", "wb"))
    preset:write(string.pack("<c4i4c32i8", "VST3", 1, "546F6E65777269676874A1C45E0D3B72", header_size + #state), state,
                 string.pack("<c4i4c4i8i8", "List", 1, "Comp", header_size, #state))
    preset:close()
end

local function start_engine()
    assert(AudioEngine:set_backend("None (Dummy)", "", ""))
    AudioEngine:current_backend():set_device_name("Sine Wave")
end

local INPUT_DB = -18.42 -- The dummy driver's sine has a peak of 0.12.

local function save()
    write_preset()
    create_session(home .. "/project", "project", 48000)
    local track = Session:new_audio_track(1, 1, nil, 1, "Guitar", ARDOUR.PresentationInfo.max_order,
                                          ARDOUR.TrackMode.Normal, true):front()
    track:input():audio(0):connect("system:capture_1")
    track:monitoring_control():set_value(ARDOUR.MonitorChoice.MonitorInput, PBD.GroupControlDisposition.NoGroup)
    await_level(track, INPUT_DB)

    local processor = ARDOUR.LuaAPI.new_plugin(Session, "Tonewright", ARDOUR.PluginType.VST3, "")
    assert(not processor:isnil(), "Ardour does not list the plugin")
    assert(track:add_processor_by_index(processor, 0, nil, true) == 0)
    local insert = processor:to_insert()
    assert(ARDOUR.LuaAPI.get_processor_param(processor, 8) == 5, "the bass does not start at its default")
    assert(insert:plugin(0):load_preset(insert:plugin(0):preset_by_label("Quiet")))
    await_level(track, INPUT_DB - 20)
    assert(insert:signal_latency() == 0)

    ARDOUR.LuaAPI.set_processor_param(processor, OUTPUT_GAIN, 6.5)
    ARDOUR.LuaAPI.set_processor_param(processor, OVERSAMPLING, 1)
    await("the latency", function() return insert:signal_latency() > 0 end)
    await_level(track, INPUT_DB - 13.5)
    print("latency: " .. insert:signal_latency())
    assert(Session:save_state("", false, false, false) == 0)
end

local function reopen()
    load_session(home .. "/project", "project")
    local track = Session:route_by_name("Guitar")
    local processor = track:nth_plugin(0)
    assert(math.abs(ARDOUR.LuaAPI.get_processor_param(processor, OUTPUT_GAIN) - 6.5) < 1e-4)
    await("the latency", function() return processor:to_insert():signal_latency() > 0 end)
    await_level(track, INPUT_DB - 13.5)
    print("latency: " .. processor:to_insert():signal_latency())
end

start_engine()
if step == "save" then save() else reopen() end
close_session()
print(step .. ": passed")
