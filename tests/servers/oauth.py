"""An OAuth2 provider on loopback that, like Microsoft's, gives a new refresh token each time."""

import base64
import hashlib
import json
import secrets
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

from gm.mail.transport.settings import OAuth
from tests.servers.loopback import HOST, USER


class Provider(HTTPServer):
    """Only the newest refresh token works. Mail servers should accept `access_tokens`."""

    def __init__(self):
        super().__init__((HOST, 0), _Handler)
        self.url = f"http://{HOST}:{self.server_port}"
        self.refresh_token = secrets.token_hex(8)
        self.access_tokens = set()
        self.lifetime = 3600
        self.requests = []
        self.challenges = {}

    def settings(self, home):
        """Signs in as a game master would: stores the refresh token, and points to it."""
        (home / "refresh-token").write_text(self.refresh_token)
        return OAuth(f"{self.url}/token", "gm", refresh_token_file="refresh-token", scope="mail")

    def renew(self, form):
        self.requests.append(form)
        if form["grant_type"] == "authorization_code":
            digest = hashlib.sha256(form["code_verifier"].encode()).digest()
            challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
            granted = self.challenges.pop(form["code"], None) == (challenge, form["redirect_uri"])
        else:
            granted = form.get("refresh_token") == self.refresh_token
        if not granted:
            return 400, {"error": "invalid_grant"}
        self.refresh_token, access = secrets.token_hex(8), secrets.token_hex(8)
        self.access_tokens.add(access)
        tokens = {"access_token": access, "refresh_token": self.refresh_token}
        return 200, tokens | {"expires_in": self.lifetime}

    def introspect(self, form):
        return 200, {"active": form.get("token") in self.access_tokens, "email": USER}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """The page for signing in, at which the person always agrees."""
        query, code = dict(parse_qsl(urlsplit(self.path).query)), secrets.token_hex(8)
        self.server.challenges[code] = query["code_challenge"], query["redirect_uri"]
        self.send_response(302)
        self.send_header("Location", f"{query['redirect_uri']}/?code={code}&state={query['state']}")
        self.end_headers()

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        action = {"/token": self.server.renew, "/introspect": self.server.introspect}.get(self.path)
        if action is None:
            self.send_error(404)
            return
        status, answer = action(form)
        content = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        """Keeps the tests' output quiet."""


@contextmanager
def oauth_provider():
    with Provider() as provider:
        thread = threading.Thread(target=provider.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield provider
        finally:
            provider.shutdown()
            thread.join()
