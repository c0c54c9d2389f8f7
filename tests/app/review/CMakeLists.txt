taxo_test(NEEDS taxoscope-cli)
