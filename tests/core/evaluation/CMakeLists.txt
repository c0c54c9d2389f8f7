taxo_test(LINK core_listing core_report NEEDS taxoscope-cli)
