"""Builds the package for pip (PEP 517) with the standard library alone, so no index is needed."""

from __future__ import annotations

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VERSION = re.findall(r'MARENGO_VERSION "(.+)"', (ROOT / "src/base/version.h").read_text())[0]
NAME = f"marengo-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.1
Name: marengo
Version: {VERSION}
Summary: Guy Debord's A Game of War: rules, game records, and a client for engines
License: {(ROOT / "LICENSE").read_text().split()[0]}
Requires-Python: >=3.9
Classifier: Typing :: Typed
"""


def build_library() -> Path:
    """MARENGO_LIBRARY may name one that is built already."""
    if "MARENGO_LIBRARY" in os.environ:
        return Path(os.environ["MARENGO_LIBRARY"])
    make = [os.environ.get("MAKE", "make"), f"-j{os.environ.get('JOBS') or os.cpu_count() or 1}"]
    try:
        subprocess.run([*make, "-s", "MODE=release", "shared-library"], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"libmarengo did not build: {error}\nIt needs a C compiler, GNU make, pkg-config, "
            "PCRE2 and Jansson (on Debian: gcc make pkg-config libpcre2-dev libjansson-dev)."
        )
    return ROOT / "build" / ("libmarengo.dylib" if sys.platform == "darwin" else "libmarengo.so")


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    package = ROOT / "python" / "marengo"
    info = f"{NAME}.dist-info"
    files = {
        f"marengo/{path.name}": path.read_bytes()
        for path in [*sorted(package.glob("*.py")), package / "py.typed"]
    }
    files["marengo/libmarengo.so"] = build_library().read_bytes()
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = ""
    for name, contents in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(contents)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    wheel = Path(wheel_directory) / f"{NAME}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """The archive of `make dist`, with the metadata added."""
    folder = Path(sdist_directory).resolve()
    subprocess.run(["packaging/dist", NAME, str(folder)], cwd=ROOT, check=True)
    path, draft = folder / f"{NAME}.tar.gz", folder / f"{NAME}.part"
    metadata = folder / "PKG-INFO"
    metadata.write_text(METADATA)
    with tarfile.open(path) as source, tarfile.open(draft, "w:gz") as archive:
        for member in source:
            archive.addfile(member, source.extractfile(member) if member.isfile() else None)
        archive.add(metadata, f"{NAME}/PKG-INFO")
    metadata.unlink()
    return draft.replace(path).name
