import os
import sys
from pathlib import Path

from daily.cli import main

# Run from a checkout that is not installed, as by the Procfile, its child processes must find this package too.
if (_checkout := str(Path(__file__).parent.parent)) == sys.path[0]:
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [_checkout, os.environ.get("PYTHONPATH")]))

main(prog_name="daily")
