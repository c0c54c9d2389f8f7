find_path(UTF8PROC_INCLUDE utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

taxo_library(LINK core_base PRIVATE ${UTF8PROC_LIBRARY})
target_include_directories(core_subwords SYSTEM PRIVATE ${UTF8PROC_INCLUDE})
