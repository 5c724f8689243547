"""What each platform offers for limiting a process, and for ending all that it started."""

import os
import signal
import sys
from contextlib import suppress

MARK = "DICEGAMES_CHILD"  # in the environment of a child, and so of all its descendants
LARGEST_FILE = 2**28

if sys.platform == "win32":

    def limit_self(memory: int) -> None:
        """Join a job object. Its only handle is ours, so its processes all end when we do."""
        import ctypes
        from ctypes import c_int64, c_size_t, c_uint32, c_void_p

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
        limits = Limits(flags=kill_on_close | job_memory * bool(memory), job_memory=memory)
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = c_void_p
        job = c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.SetInformationJobObject(job, extended, ctypes.byref(limits), ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, c_void_p(-1))
        kernel.SetErrorMode(0x2)  # a crash opens no dialog

    def kill_family(leader: int, mark: str) -> None:
        """The job object sees to it."""

else:

    def limit_self(memory: int) -> None:
        import resource

        limits = {resource.RLIMIT_FSIZE: LARGEST_FILE, resource.RLIMIT_CORE: 0}
        for kind, most in (limits | ({resource.RLIMIT_DATA: memory} if memory else {})).items():
            with suppress(ValueError, OSError):  # already lower, or not on this system
                resource.setrlimit(kind, (most, most))

    def kill_family(leader: int, mark: str) -> None:
        """The leader's process group and, on Linux, whatever left that group."""
        others = os.listdir("/proc") if sys.platform == "linux" else []
        for pid in map(int, filter(str.isdecimal, others)):
            with suppress(OSError), open(f"/proc/{pid}/environ", "rb") as environment:
                if f"{MARK}={mark}".encode() in environment.read() and pid != os.getpid():
                    os.kill(pid, signal.SIGKILL)
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)
