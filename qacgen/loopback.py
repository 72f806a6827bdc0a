"""Ports on this machine's own address."""

import socket

from qacgen_resources.errors import InputError

LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"Port {port} is in use or not allowed. Choose another with --port.") from error
