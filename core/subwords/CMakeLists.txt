taxo_library(LINK core_base PRIVATE ${UTF8PROC_LIBRARY})
target_include_directories(core_subwords SYSTEM PRIVATE ${UTF8PROC_INCLUDE})
