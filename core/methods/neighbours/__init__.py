"""Each row's nearest rows, found once and shared by t-SNE, UMAP and the analysis."""
