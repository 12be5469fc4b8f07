import json
import os
import sys
from importlib import import_module

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "elobook.settings"
django.setup()
print(json.dumps(import_module(f"benchmarks.probes.{sys.argv[1]}").measure(*sys.argv[2:])))
