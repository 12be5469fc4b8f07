"""Who is asking."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest

UNKNOWN = IPv4Address(0)
# Some proxies add the port: 192.0.2.1:4711, or [2001:db8::1]:4711.
WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")


def client_address(request: HttpRequest) -> str:
    """The nearest sender that is no trusted proxy. An IPv6 client is its /64, all of which one subscriber holds."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR")
    senders = forwarded.split(",") if forwarded else []
    client = _parse(request.META.get("REMOTE_ADDR", ""))
    while senders and any(client in network for network in settings.TRUSTED_PROXIES):
        client = _parse(senders.pop().strip()[:64])
    return str(IPv6Address(int(client) >> 64 << 64) if client.version == 6 else client)


def _parse(text: str) -> IPv4Address | IPv6Address:
    with_port = WITH_PORT.fullmatch(text)
    try:
        address = ip_address(with_port[1] or with_port[2] if with_port else text)
    except ValueError:
        return UNKNOWN
    return getattr(address, "ipv4_mapped", None) or address
