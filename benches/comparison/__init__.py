"""What `benches/compare` and `benches/workloads` are made of."""
