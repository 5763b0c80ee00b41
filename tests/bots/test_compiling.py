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


def write(folder, number):
    if not (folder / "caller.py").exists():
        (folder / "caller.py").write_text(CALLER)
    callee = f"from daily.bots.compiling import inner\n@inner\ndef number():\n    return {number}\n"
    (folder / "callee.py").write_text(callee)


def run(folder, number, cache):
    """The kernel's answer, and whether it came from the cache."""
    write(folder, number)
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment.update(HOME=str(cache), XDG_CACHE_HOME=str(cache))
    command = [sys.executable, "-B", str(folder / "caller.py")]
    return subprocess.check_output(command, env=environment, text=True).split()


def test_a_kernel_in_an_unwritable_folder_is_cached_for_the_user_until_a_callee_changes(tmp_path):
    # A file where a folder is wanted stops even root from writing.
    (tmp_path / "__pycache__").touch()
    assert [run(tmp_path, number, tmp_path / "cache") for number in (1, 1, 2)] == [["1", "0"], ["1", "1"], ["2", "0"]]


def test_a_change_outside_a_kernel_s_folder_compiles_nothing(tmp_path):
    (folder := tmp_path / "version").mkdir()
    run(folder, 1, tmp_path / "cache")
    (tmp_path / "wording.py").write_text("REASON = 'Reworded.'")
    assert run(folder, 1, tmp_path / "cache") == ["1", "1"]


def test_a_kernel_runs_with_nowhere_at_all_to_cache_it(tmp_path):
    (tmp_path / "__pycache__").touch()
    assert run(tmp_path, 1, tmp_path / "__pycache__") == ["1", "0"]


def test_after_warming_up_only_the_kernels_that_choose_and_prove_deals_are_left_to_compile():
    script = """
import gc
from numba.extending import is_jitted
from daily.bots import warm_up
warm_up(1), warm_up(2)
kernels = [each for each in gc.get_objects() if is_jitted(each) and each.stats.cache_path]
print(*sorted({kernel.__name__ for kernel in kernels if not kernel.signatures}))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["may_beat", "play_quickly"], done.stderr
