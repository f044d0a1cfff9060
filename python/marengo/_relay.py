"""Stands for a Python player in marengo-match: joins its pipes to the socket that it is given."""

import os
import select
import socket
import sys


def main() -> None:
    with socket.socket(socket.AF_UNIX) as peer:
        peer.connect(sys.argv[1])
        targets = {sys.stdin.fileno(): peer.fileno(), peer.fileno(): sys.stdout.fileno()}
        while True:
            for source in select.select(list(targets), [], [])[0]:
                if not (data := os.read(source, 1 << 16)):
                    return
                while data:
                    data = data[os.write(targets[source], data) :]


if __name__ == "__main__":
    main()
