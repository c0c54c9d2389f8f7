taxo_test(LINK core_store)
