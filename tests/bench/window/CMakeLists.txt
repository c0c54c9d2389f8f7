taxo_program(bench-window KIND test LINK test_window_support NEEDS taxoscope-worker)
set_target_properties(bench-window PROPERTIES EXCLUDE_FROM_ALL ON)
