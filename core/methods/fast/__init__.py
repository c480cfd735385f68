"""The fast engine: Triptych's own t-SNE and UMAP."""
