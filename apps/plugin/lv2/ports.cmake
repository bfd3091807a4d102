# Sets `parameter_ports` to the Turtle for the ports that are parameters of the rig. CMake reads the rig's table itself,
# because a cross build cannot run a program to print it.
set(table ${PROJECT_SOURCE_DIR}/src/rig/parameters.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})

# The first row, the bypass, is the port "enabled" instead. The audio ports follow at once, so later rows
# cannot join these.
set(index 3)
set(first_index 4)
set(last_index 19)

set(unit_dB "units:db")
set(unit_dBu [=[[ a units:Unit ; rdfs:label "decibels relative to 0.775 V" ; units:symbol "dBu" ; units:render "%.1f dBu" ]]=])
set(unit_/10 [=[[ a units:Unit ; rdfs:label "tenths" ; units:symbol "/10" ; units:render "%.1f/10" ]]=])
set(unit_ "units:coef")

function(PARAMETER constant kind id name unit holder member rig_min rig_max rig_default min max default description)
    math(EXPR next "${index} + 1")
    set(index ${next} PARENT_SCOPE)
    if(index LESS first_index OR index GREATER last_index)
        return()
    endif()
    set(and " ;\n        ")
    set(port "a lv2:InputPort , lv2:ControlPort${and}lv2:index ${index}${and}lv2:symbol \"${id}\"${and}lv2:name \"${name}\"")
    if(NOT description STREQUAL "")
        string(APPEND port "${and}rdfs:comment \"${description}\"")
    endif()
    string(APPEND port "${and}lv2:default ${default} ; lv2:minimum ${min} ; lv2:maximum ${max}")

    set(properties_SWITCH lv2:toggled)
    set(properties_CHOICE lv2:integer lv2:enumeration)
    set(properties ${properties_${kind}})
    if(holder STREQUAL "tw_amp_options" AND NOT kind STREQUAL "SWITCH")
        list(APPEND properties pprops:expensive)
    endif()
    if(properties)
        list(JOIN properties " , " properties)
        string(APPEND port "${and}lv2:portProperty ${properties}")
    endif()
    if(kind STREQUAL "NUMBER")
        string(APPEND port "${and}units:unit ${unit_${unit}}")
    endif()

    set(choices ${ARGN})
    set(before "${and}lv2:scalePoint")
    while(choices)
        list(POP_FRONT choices value choice_id label)
        string(APPEND port "${before} [ rdfs:label \"${label}\" ; rdf:value ${value} ]")
        set(before " ,\n           ")
    endwhile()
    set(parameter_ports "${parameter_ports} , [\n        ${port}\n    ]" PARENT_SCOPE)
endfunction()

# Without its comments, and the commas and braces outside its strings, each row is a call of that function.
file(READ ${table} rows)
string(REGEX REPLACE "//[^\n]*" "" rows "${rows}")
string(REGEX REPLACE "((\"[^\"]*\"|[^\",{}])*)[,{}]" "\\1 " rows "${rows},")
cmake_language(EVAL CODE "${rows}")
