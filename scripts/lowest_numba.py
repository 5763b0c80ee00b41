"""Compile every kernel with the lowest Numba that pyproject.toml admits, and check the daily bot's moves with it.

``make lowest-numba`` runs it. The environment is left as it is.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

COMPILE = """
import numba, sys
assert numba.__file__.startswith(sys.argv[1]), numba.__file__
from daily import bots
from daily.puzzle import prover
bots.warm_up(), prover.warm_up()
print("Every kernel compiles with Numba", numba.__version__)
"""

dependencies = tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"]
(lowest,) = (wanted.split(",")[0].replace(">=", "==") for wanted in dependencies if wanted.startswith("numba"))
with tempfile.TemporaryDirectory() as folder:
    # Quicker to compile unoptimised, and it is typing and lowering that differ between versions.
    environment = os.environ | {"PYTHONPATH": folder, "NUMBA_CACHE_DIR": f"{folder}/cache", "NUMBA_OPT": "0"}
    for arguments in (
        ["-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--target", folder, lowest],
        ["-c", COMPILE, folder],
        ["-m", "pytest", "--quiet", "tests/bots/test_daily_bot_is_frozen.py"],
    ):
        if status := subprocess.run([sys.executable, *arguments], env=environment).returncode:
            sys.exit(status)
