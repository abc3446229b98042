"""Pictures as arrays and Pillow images. Nothing here knows Qt."""
