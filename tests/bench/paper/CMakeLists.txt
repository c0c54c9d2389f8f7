taxo_program(bench-paper KIND torch LINK core_paper)
set_target_properties(bench-paper PROPERTIES EXCLUDE_FROM_ALL ON)
