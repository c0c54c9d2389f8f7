# Libraries that several folders use. One that a single folder needs is found in that folder.
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)

find_package(Qt6 6.4 QUIET COMPONENTS Widgets Svg Test)
find_package(Torch REQUIRED)
find_package(SQLite3 3.51.3 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(UTF8PROC_INCLUDE utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

# A conda prefix's libraries need that prefix's C++ runtime, which is newer than the system's.
find_library(PREFIX_CXX_RUNTIME libstdc++.so.6 PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES lib NO_DEFAULT_PATH)
if(PREFIX_CXX_RUNTIME)
    link_libraries(${PREFIX_CXX_RUNTIME})
endif()
