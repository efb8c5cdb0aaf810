"""`python -m hearts` is the `hearts` command, for when that is not on the PATH."""

from hearts.cli import main

if __name__ == "__main__":
    main(prog_name="hearts")
