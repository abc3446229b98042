"""What bootstrap.py and build.py are made of. Only the standard library is needed to start them."""
