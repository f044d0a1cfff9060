"""Builds the package for pip (PEP 517) with the standard library alone, so no index is needed."""

from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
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
Provides-Extra: numpy
Requires-Dist: numpy; extra == "numpy"
Provides-Extra: gymnasium
Requires-Dist: gymnasium>=1.0; extra == "gymnasium"
Classifier: Typing :: Typed
"""
PROGRAMS = ["marengo", "marengo-match"]
STARTS = ["book.txt", "fights.txt", "won_endings.txt"]


def build() -> Path:
    """The folder with the library and the programs. MARENGO_BUILD may name one that has them."""
    if "MARENGO_BUILD" in os.environ:
        return Path(os.environ["MARENGO_BUILD"])
    make = [os.environ.get("MAKE", "make"), f"-j{os.environ.get('JOBS') or os.cpu_count() or 1}"]
    targets = ["shared-library", *(f"build/{name}" for name in PROGRAMS)]
    try:
        subprocess.run([*make, "-s", "MODE=release", *targets], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Marengo did not build: {error}\nIt needs a C compiler, GNU make, pkg-config, "
            "PCRE2 and Jansson (on Debian: gcc make pkg-config libpcre2-dev libjansson-dev)."
        )
    return ROOT / "build"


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
    files.update({f"marengo/data/{name}": (ROOT / "data" / name).read_bytes() for name in STARTS})
    built = build()
    library = "libmarengo.dylib" if sys.platform == "darwin" else "libmarengo.so"
    files["marengo/libmarengo.so"] = (built / library).read_bytes()
    files.update({f"marengo/bin/{name}": (built / name).read_bytes() for name in PROGRAMS})
    commands = "".join(f"{name} = marengo._process:main\n" for name in PROGRAMS)
    files[f"{info}/entry_points.txt"] = f"[console_scripts]\n{commands}".encode()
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
            entry.external_attr = (0o100755 if name.startswith("marengo/bin/") else 0o100644) << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """The archive of `make dist`, with the metadata, and without the board's bundled page."""
    metadata = tarfile.TarInfo(f"{NAME}/PKG-INFO")
    metadata.size = len(METADATA.encode())
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["packaging/dist", NAME, folder], cwd=ROOT, check=True, stdout=subprocess.PIPE
        )
        path, draft = Path(folder, f"{NAME}.tar.gz"), Path(folder, "draft")
        with tarfile.open(path) as source, tarfile.open(draft, "w:gz") as archive:
            for member in source:
                if member.name != metadata.name:
                    archive.addfile(member, source.extractfile(member) if member.isfile() else None)
            archive.addfile(metadata, io.BytesIO(METADATA.encode()))
        Path(sdist_directory).mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(draft, Path(sdist_directory, path.name))).name
