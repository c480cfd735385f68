"""Everything that needs no screen: reading, preparing, methods, analysis, storage and jobs."""
