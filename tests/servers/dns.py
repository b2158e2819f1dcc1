"""A DNS server on loopback that knows only the TXT records it is given, and asks no other."""

import threading
from contextlib import contextmanager
from socketserver import BaseRequestHandler, UDPServer

import dns.message
import dns.rcode
import dns.rrset

from tests.servers.loopback import HOST


class _Handler(BaseRequestHandler):
    def handle(self):
        data, connection = self.request
        query = dns.message.from_wire(data)
        name, answer = query.question[0].name, dns.message.make_response(query)
        if records := self.server.records.get(name.to_text(omit_final_dot=True)):
            answer.answer.append(dns.rrset.from_text(name, 60, "IN", "TXT", *records))
        else:
            answer.set_rcode(dns.rcode.SERVFAIL if self.server.broken else dns.rcode.NXDOMAIN)
        connection.sendto(answer.to_wire(), self.client_address)


@contextmanager
def dns_server():
    """`records` maps a name to its records, in quotes. `address` is for GM_DNS_SERVER."""
    with UDPServer((HOST, 0), _Handler) as server:
        server.records, server.broken = {}, False
        server.address = f"{HOST}:{server.server_address[1]}"
        thread = threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True)
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
