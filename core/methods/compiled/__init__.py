"""What the kernels are written with: cached compilation and vector arithmetic."""
