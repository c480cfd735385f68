"""Triptych: PCA, t-SNE and UMAP of your own data, side by side."""
