"""Life in three dimensions: a cube of cells, each with 26 neighbours."""
