"""Where the servers listen: on this machine's own address, unless they are told otherwise."""

import ipaddress
import socket

from qacgen_resources.errors import InputError

LOOPBACK = "127.0.0.1"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if host == LOOPBACK:
            raise InputError(f"Port {port} is in use or not allowed. Choose another --port.") from error
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise InputError(f"Can't listen on {host}, port {port}: {cause}. Choose another --port or --host.") from error
    # asyncio does this only for sockets that it opened itself; without it, small replies wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    return url_at(*listener.getsockname()[:2])


def url_at(host: str, port: int) -> str:
    """Without a closing slash. For a host that stands for every address, it takes the machine's name."""
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"
