"""What verify.py is made of: clean machines, a screen, and a tour of the installed program.

An installer over its size limit is refused. Any other goes onto a fresh, minimal Debian, and an ordinary user

1. runs the compiled kernel from two folders, and checks the population;
2. opens a pattern by the menu entry's command, or on Windows by the file type's;
3. tours the window from the keyboard, with a script and docks side by side, and checks its PNG;
4. runs and identifies LifeHistory and a rule table, and jumps with HashLife into a macrocell file;
5. runs a sweep and a census, each in one process and in two, and compares them;
6. checks that nothing was compiled, and that a run with AVX turned off compiles its own kernel and agrees.

Last, the program's folder must be unchanged, and installing over it and removing it must leave only the
user's files. A wheel and a git URL take the same tour, once `radius2 compile` has run.
"""
