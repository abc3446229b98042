"""What verify.py is made of: clean machines, a screen, and a tour of the installed program."""
