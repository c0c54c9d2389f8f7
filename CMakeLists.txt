cmake_minimum_required(VERSION 3.25)
project(Taxoscope VERSION 0.1.0 LANGUAGES C CXX)

option(TAXOSCOPE_WERROR "Treat compiler warnings as errors" OFF)
option(TAXOSCOPE_QUICK "Compile file by file, and the window without optimisation" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Toolchain)
include(Dependencies)
include(Targets)

taxo_add_folders(core)
add_custom_target(converters)
taxo_add_folders(app/converters)
add_subdirectory(app/cli)
add_subdirectory(app/worker)

if(Qt6_FOUND)
    taxo_add_folders(ui)
    taxo_add_folders(app/gui)
    enable_testing()
    taxo_add_folders(tests)
else()
    message(STATUS "Qt 6 was not found: building only the command line and the worker")
endif()

include(Install)
