"""Where the server listens, and the names that it answers to. No other host is ever contacted."""

import socket
import sys
from ipaddress import ip_address

import ifaddr

from tiltyard.errors import InputError

USUAL_PORT = 8458
PORTS_TRIED = 20
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = ("0.0.0.0", "::")
# Adapters of containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "hyper-v",
    "tun",
    "utun",
)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.casefold() == "localhost"


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the home network's first."""
    ranked = [
        (adapter.nice_name.casefold().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (is_loopback(ip.ip) or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(ranked)]


def choose_host(host: str | None, share: bool) -> str:
    if host is None:
        return EVERY_INTERFACE[0] if share else LOOPBACK
    if not (share or is_loopback(host)):
        raise InputError(
            f"--host {host} would let other computers in. Add --share, which asks them for a link."
        )
    return host


def own_names(host: str) -> frozenset[str]:
    """What a browser may put in the Host header."""
    names = {"localhost", LOOPBACK, "::1"}
    if not is_loopback(host):
        computer = socket.gethostname().casefold()
        names |= {*local_addresses(), computer, f"{computer.removesuffix('.local')}.local"}
    return frozenset(names if host in EVERY_INTERFACE else names | {host.casefold()})


def address(host: str, port: int, *, for_others: bool) -> str:
    if host in EVERY_INTERFACE:
        host = next(iter(local_addresses()), LOOPBACK) if for_others else LOOPBACK
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int | None) -> socket.socket:
    """With no port given, the first free one from the usual on, so that links outlast a restart."""
    ports = range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]
    reason = ""
    for candidate in ports:
        # Naming the protocol is what makes asyncio send small messages at once.
        listener = socket.socket(
            socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP
        )
        try:
            if sys.platform != "win32":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if host == "::":
                listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
            listener.bind((host, candidate))
            listener.listen()
        except OSError as error:
            listener.close()
            reason = error.strerror or str(error)
        else:
            return listener
    raise InputError(f"Cannot listen on {host}, port {ports[0]}: {reason}. Try another --host or --port.")
