# The programs. scripts/includes.sh says which of the libraries' private headers they may use.
include_directories(. ${PROJECT_SOURCE_DIR}/src)

if(TONEWRIGHT_COMMAND OR TONEWRIGHT_PLUGIN)
    add_subdirectory(${PROJECT_SOURCE_DIR}/src/os os)
    add_subdirectory(common)
endif()
if(TONEWRIGHT_COMMAND)
    add_subdirectory(cli)
endif()
if(TONEWRIGHT_PLUGIN)
    include(${PROJECT_SOURCE_DIR}/cmake/PluginToolkits.cmake)
    add_subdirectory(plugin/lv2)
endif()
