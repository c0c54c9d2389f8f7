# Run by `cmake --install`: copies those of the folder `libraries` that `programs` load, so that these
# no longer need the checkout. Libraries from anywhere else are used where they are.
cmake_policy(VERSION 3.25)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR resolved
     UNRESOLVED_DEPENDENCIES_VAR unresolved CONFLICTING_DEPENDENCIES_PREFIX twice)
foreach(name IN LISTS twice_FILENAMES)
    list(APPEND resolved ${twice_${name}})
endforeach()

set(needed)
foreach(library IN LISTS resolved)
    cmake_path(IS_PREFIX libraries ${library} NORMALIZE inside)
    if(inside)
        list(APPEND needed ${library})
    endif()
endforeach()
if(NOT needed)
    return()
endif()

# MKL opens the kernels for the processor only when it runs.
if(needed MATCHES libmkl)
    file(GLOB kernels ${libraries}/libmkl_avx* ${libraries}/libmkl_def* ${libraries}/libmkl_vml_*)
    list(APPEND needed ${kernels})
endif()
file(INSTALL ${needed} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/taxoscope TYPE SHARED_LIBRARY FOLLOW_SYMLINK_CHAIN)

foreach(program IN LISTS programs)
    cmake_path(GET program FILENAME name)
    file(RPATH_CHANGE FILE $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/${name} OLD_RPATH ${libraries} NEW_RPATH "")
endforeach()
