"""Files made from a simulation, the same for the window and the command line. Nothing here knows Qt."""
