"""Questions put to the model: what a pattern becomes, and what lives under a rule."""
