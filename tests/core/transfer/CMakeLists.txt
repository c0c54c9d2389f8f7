taxo_test(LINK core_transfer NEEDS taxoscope-cli)
