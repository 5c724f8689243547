"""How each platform limits a child process, and ends its *family*: it and its descendants."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

MARK = "DICEGAMES_CHILD"  # the environment variable that holds a *mark*, one family's own ID
LARGEST_FILE = 256 * 2**20  # bytes

if sys.platform == "win32":
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_void_p

    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = c_void_p

    def new_job(memory: int) -> c_void_p:
        """Make a *job*: a Windows group of processes, which all end when we close it or die."""

        class Limits(ctypes.Structure):  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
            _fields_ = (
                ("times", c_int64 * 2),
                ("flags", c_uint32),
                ("working_set", c_size_t * 2),
                ("processes", c_uint32),
                ("affinity", c_size_t),
                ("classes", c_uint32 * 2),
                ("counters", c_int64 * 6),
                ("process_memory", c_size_t),
                ("job_memory", c_size_t),
                ("peaks", c_size_t * 2),
            )

        kill_on_close, job_memory, extended = 0x2000, 0x200, 9
        flags = kill_on_close | job_memory if memory else kill_on_close
        limits = Limits(flags=flags, job_memory=memory)
        job = c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, extended, ctypes.byref(limits), ctypes.sizeof(limits))
        return job

    def limit_self(memory: int) -> None:
        """Limit this process's memory to `memory` bytes, unless that is 0."""
        this_process = c_void_p(-1)
        kernel.AssignProcessToJobObject(new_job(memory), this_process)
        kernel.SetErrorMode(0x2)  # a crash opens no dialog

    def start_guard(leader: int, mark: str) -> Callable[[], object]:
        """Have a child killed if we die first. Return a function to call when done with it."""
        set_quota, terminate = 0x100, 0x1  # the rights that it takes to put a process in a job
        job = new_job(memory=0)
        process = c_void_p(kernel.OpenProcess(set_quota | terminate, False, leader))
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)
        return lambda: kernel.CloseHandle(job)

    def kill_family(leader: int, mark: str) -> None:
        """Do nothing, as closing the child's job object ends all of its processes."""

else:

    def limit_self(memory: int) -> None:
        """Limit each file's size, forbid crash dumps, and limit memory unless that is 0."""
        import resource

        limits = {resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CORE: 0}
        if memory:
            limits[resource.RLIMIT_DATA] = memory
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # the hard limit is lower, or not on this system
                resource.setrlimit(kind, (most, most))

    def start_guard(leader: int, mark: str) -> Callable[[], object]:
        """Have a child's family killed if we die first. Return a function that calls this off.

        The child can't be relied on to notice: while it works out `9**9**9`, none of its other
        threads run. So a shell waits on a pipe from us, which closes however we die, and then runs
        this file. A shell starts far faster than Python, and nearly always has nothing to do.
        """
        kill_command = [sys.executable, "-I", "-S", __file__, str(leader), mark]
        try:
            guard = subprocess.Popen(
                ["/bin/sh", "-c", 'read -r nothing; exec "$@"', "guard", *kill_command],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # out of reach of the signal that ends us
            )
        except FileNotFoundError:  # some containers have no shell
            return lambda: None

        def call_off() -> None:
            with guard:  # leaving this block closes the pipe, and waits for the shell to end
                guard.kill()

        return call_off

    def kill_family(leader: int, mark: str) -> None:
        """Kill the process group of the child, `leader`, and on Linux any process with its mark."""
        others = os.listdir("/proc") if sys.platform == "linux" else []
        for pid in map(int, filter(str.isdecimal, others)):
            with suppress(OSError), open(f"/proc/{pid}/environ", "rb") as environment:
                if f"{MARK}={mark}".encode() in environment.read() and pid != os.getpid():
                    os.kill(pid, signal.SIGKILL)
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


if __name__ == "__main__":  # run by a guard, so this file imports only the standard library
    kill_family(int(sys.argv[1]), sys.argv[2])
