"""Tells where this Python is, and which of the packages named as arguments it has. It imports none of them."""

import site
import sys


def say(*fields):
    sys.stdout.buffer.write("\t".join(fields).encode("utf-8", "surrogateescape") + b"\n")


def describe_package(name):
    from importlib import metadata, util

    try:
        return say("package", name, metadata.version(name))
    except metadata.PackageNotFoundError:
        pass
    # A spec may give the name that is imported (yaml), not the one that is installed (PyYAML).
    if "." not in name and util.find_spec(name.replace("-", "_")):
        owners = getattr(metadata, "packages_distributions", dict)().get(name)
        say("package", name, metadata.version(owners[0]) if owners else "unknown")


del sys.path[0]
say("program", sys.executable)
say("version", ".".join(map(str, sys.version_info[:3])))
say("prefix", sys.base_prefix)
if sys.prefix != sys.base_prefix:
    say("virtual", sys.prefix)
if sys.argv[1:] and site.USER_SITE in sys.path:
    # The sandbox has another home folder, so Python would not look there by itself.
    say("folder", site.USER_SITE)
    say("env", "PYTHONUSERBASE", site.USER_BASE)
say("env", "PYTHONHASHSEED", "0")
say("env", "PYTHONUTF8", "1")
say("env", "PYTHONDONTWRITEBYTECODE", "1")
for package in sys.argv[1:]:
    describe_package(package)
