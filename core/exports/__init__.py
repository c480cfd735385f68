"""What a user takes away that needs no drawing: coordinates, and the recipe for the maps."""
