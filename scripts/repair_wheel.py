"""Runs auditwheel with one change: zlib is bundled too, where the manylinux policy would leave it to the system."""

import json
import sys
import tempfile
from pathlib import Path

from auditwheel import main, policy

with tempfile.TemporaryDirectory() as folder:
    # auditwheel has no option for this, which is why requirements.txt pins its version.
    for libc, file in policy._POLICY_JSON_MAP.items():
        rules = json.loads(file.read_text())
        for rule in rules:
            rule["lib_whitelist"] = [name for name in rule["lib_whitelist"] if not name.startswith("libz.")]
        policy._POLICY_JSON_MAP[libc] = Path(folder, file.name)
        policy._POLICY_JSON_MAP[libc].write_text(json.dumps(rules))
    sys.exit(main.main())
