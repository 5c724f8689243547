"""The `dicegames` command, and `python -m dicegames`."""

import gc
import os
import signal

# Python looks for garbage after this many new objects. Its far lower default wastes time on the
# many small tuples of a long save or transcript.
OBJECTS_PER_COLLECTION = 20_000


def main() -> None:
    """Set the process up to start quickly, then load the program and run it."""
    # Until the program is loaded there is nothing to tidy, so Ctrl-C may just end it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Our arrays are small, so starting threads in NumPy's maths libraries costs more than it saves.
    for library in ("OPENBLAS", "MKL", "OMP"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    # Imports leave no garbage, and looking for it is a tenth of a short run.
    gc.disable()
    from dicegames.cli.process import run_and_exit

    gc.freeze()  # what was imported is never searched for garbage
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    gc.enable()
    run_and_exit()


if __name__ == "__main__":
    main()
