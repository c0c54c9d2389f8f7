taxo_test(LINK test_window_support NEEDS taxoscope-cli taxoscope-worker)
