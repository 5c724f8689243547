"""The `dicegames` command, and `python -m dicegames`."""

import gc
import os
import signal


def main() -> None:
    # Until the program is loaded there is nothing to tidy, so Ctrl-C may just end it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The arrays are small, and starting BLAS's threads costs more than they save.
    for library in ("OPENBLAS", "MKL", "OMP"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    # Imports leave no garbage, and looking for it is a tenth of a short run.
    gc.disable()
    from dicegames.cli.process import run_and_exit

    gc.freeze()
    gc.set_threshold(20_000)  # nor do the many small tuples of a long save or transcript
    gc.enable()
    run_and_exit()


if __name__ == "__main__":
    main()
