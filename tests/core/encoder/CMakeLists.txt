taxo_test(KIND torch LINK core_encoder core_model)
