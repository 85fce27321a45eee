"""Runs a program as two local Open MPI ranks."""
import os
import shutil
import subprocess
import unittest

LAUNCHER = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--host", "localhost:2",
            "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "-n", "2"]


def run_two_ranks(*words, env=None):
    """Returns standard output. Skips the test where this machine or this build has no Open MPI."""
    if not shutil.which("mpirun"):
        raise unittest.SkipTest("Open MPI is not installed")
    done = subprocess.run([*LAUNCHER, *map(str, words)], capture_output=True, text=True,
                          env={**os.environ, **{k: str(v) for k, v in (env or {}).items()}},
                          stdin=subprocess.DEVNULL, timeout=300)
    if "built without Open MPI" in done.stderr:
        raise unittest.SkipTest("built without Open MPI")
    if done.returncode != 0:
        raise AssertionError(f"{words} exited {done.returncode}:\n{done.stderr}")
    return done.stdout
