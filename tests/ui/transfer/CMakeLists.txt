taxo_test(LINK test_window_support ui_transfer NEEDS converters taxoscope-worker)
