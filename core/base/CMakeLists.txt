taxo_library(PRIVATE ${UTF8PROC_LIBRARY})
target_include_directories(core_base SYSTEM PRIVATE ${UTF8PROC_INCLUDE})
