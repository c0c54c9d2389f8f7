taxo_test(LINK core_formats NEEDS taxoscope-cli taxoscope-worker)
