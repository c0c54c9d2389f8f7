taxo_test(LINK core_editing NEEDS taxoscope-cli taxoscope-worker)
