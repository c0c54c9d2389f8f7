taxo_program(taxoscope-worker LINK core_engine)
