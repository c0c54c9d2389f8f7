find_package(hwy 1.3 REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(dnnl 3 QUIET)

taxo_library(PRIVATE hwy::hwy)
set_source_files_properties(team.cpp PROPERTIES COMPILE_OPTIONS ${OpenMP_CXX_FLAGS} SKIP_PRECOMPILE_HEADERS ON)
# The same OpenMP runtime as libtorch's, so that both use one set of threads.
find_library(PREFIX_OPENMP libomp.so PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES lib NO_DEFAULT_PATH)
target_link_libraries(core_kernels PRIVATE $<IF:$<BOOL:${PREFIX_OPENMP}>,${PREFIX_OPENMP},${OpenMP_CXX_LIBRARIES}>)

if(dnnl_FOUND)
    target_link_libraries(core_kernels PRIVATE DNNL::dnnl)
    set_source_files_properties(product.cpp frozen_linear.cpp PROPERTIES COMPILE_DEFINITIONS TAXO_HAS_ONEDNN)
else()
    message(STATUS "oneDNN was not found: on a CPU, the paper's model will use libtorch's slower operators")
endif()
