import os
import subprocess
import sys

CALLER = """
from pathlib import Path
from callee import number
from daily.bots.compiling import cached_kernel

@cached_kernel(Path(__file__).parent)
def answer():
    return number()

print(answer(), sum(answer.stats.cache_hits.values()))
"""


def run(folder, number, cache):
    """The kernel's answer, and whether it came from the cache."""
    if not (folder / "caller.py").exists():
        (folder / "caller.py").write_text(CALLER)
    callee = f"from daily.bots.compiling import inner\n@inner\ndef number():\n    return {number}\n"
    (folder / "callee.py").write_text(callee)
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment.update(HOME=str(cache), XDG_CACHE_HOME=str(cache))
    command = [sys.executable, "-B", str(folder / "caller.py")]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout.split()


def test_a_kernel_in_an_unwritable_folder_is_cached_for_the_user_until_a_callee_changes(tmp_path):
    # A file where a folder is wanted stops even root from writing.
    (tmp_path / "__pycache__").touch()
    assert [run(tmp_path, number, tmp_path / "cache") for number in (1, 1, 2)] == [["1", "0"], ["1", "1"], ["2", "0"]]


def test_a_kernel_runs_with_nowhere_at_all_to_cache_it(tmp_path):
    (tmp_path / "__pycache__").touch()
    assert run(tmp_path, 1, tmp_path / "__pycache__") == ["1", "0"]
