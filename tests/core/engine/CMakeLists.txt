taxo_test(LINK core_classifier NEEDS taxoscope-cli taxoscope-worker)
