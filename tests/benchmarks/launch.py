"""Runs a command, and adds its seconds and its peak memory in bytes to standard error.

A process inherits the peak memory of the one that starts it. So bench.py, which holds large
tables, has this small one start each program.
"""

import resource
import subprocess
import sys
import time

start = time.perf_counter()
status = subprocess.call(sys.argv[1:])
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"\n{seconds} {peak * (1 if sys.platform == 'darwin' else 1024)}", file=sys.stderr)
sys.exit(status)
