"""Starkeel's dependencies, which include the compiler only where it can be installed.

A requirement's marker can name a system and a processor, but not a C library such as Alpine's
musl. So that is looked at here, on the computer that installs from a clone or a git URL.
STARKEEL_COMPILER=no leaves the compiler out anywhere.
"""

import os
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags


def wants_compiler() -> bool:
    has_musl = any(tag.startswith("musllinux") for tag in platform_tags())
    return not has_musl and os.environ.get("STARKEEL_COMPILER") != "no"


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        dependencies = list(self.config["dependencies"])
        if wants_compiler():
            platforms = " or ".join(f"({each})" for each in self.config["compiler-platforms"])
            dependencies += [f"{package}; {platforms}" for package in self.config["compiler"]]
        metadata["dependencies"] = dependencies
