import gc
import json
import os
import sys
from importlib import import_module

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "elobook.settings"
django.setup()
probe = import_module(f"benchmarks.probes.{sys.argv[1]}")
if sys.argv[1] in ("api", "screens"):
    gc.freeze()  # as the server's workers do
print(json.dumps(probe.measure(*sys.argv[2:])))
