"""Copied to an installation's `sitecustomize.py`, so that none of its Python processes can leave this machine.

Each attempt is logged as well as refused, since a library may swallow the error. Sockets of native code go unseen.
"""

import ipaddress
import os
import sys
from pathlib import Path

_LOOK_UPS = {"socket.getaddrinfo", "socket.gethostbyname"}
_WATCHED = _LOOK_UPS | {"socket.connect", "socket.sendto"}


def _is_local(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in ("", "localhost")


def _refuse_other_hosts(event, arguments):
    if event not in _WATCHED:
        return
    address = arguments if event in _LOOK_UPS else arguments[1]
    # The address of a Unix socket is a path, not a tuple.
    host = os.fsdecode(address[0] or "") if isinstance(address, tuple) else ""
    if not _is_local(host):
        with Path(__file__).with_name("network.log").open("a") as log:
            log.write(f"{event} {host}\n")
        raise OSError(f"{host}: this test allows no network")


sys.addaudithook(_refuse_other_hosts)
