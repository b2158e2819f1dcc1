"""`gm login`: signing in to a mail provider that wants OAuth2."""

from typing import TYPE_CHECKING

import typer

from gm.errors import Refusal

if TYPE_CHECKING:
    from gm.mail.transport.settings import OAuth, Server


def login(context: typer.Context) -> None:
    """Get and keep the OAuth2 tokens for the provider in gm.toml."""
    from gm.mail.transport.oauth import REDIRECT, SignIn
    from gm.service.config.home_file import read_config

    folder = context.obj.resolve()
    config = read_config(folder)
    applications: dict[tuple[str, str], tuple[OAuth, list[Server]]] = {}
    for server in (config.imap, config.smtp):
        if server and (oauth := server.oauth):
            _, servers = applications.setdefault((oauth.token_url, oauth.client_id), (oauth, []))
            servers.append(server)
    if not applications:
        raise Refusal(
            "gm.toml has no [imap.oauth] or [smtp.oauth], so there is nothing to sign in to. "
            "A password needs no gm login: gm doctor tries it."
        )
    for oauth, servers in applications.values():
        sign_in = SignIn(servers, oauth, folder)
        print(f"1. Open this in a browser on any machine, and sign in as {servers[0].user}:\n")
        print(f"{sign_in.url}\n")
        print(f"2. The browser ends at {REDIRECT}, on a page that does not load. That is right.")
        print("3. Copy the whole address of that page, and paste it here.\n", flush=True)
        kept = sign_in.finish(_read_address())
        print(f"Signed in. The token is in {kept}, which only this user can read.")
    print("Next: gm doctor --probe")


def _read_address() -> str:
    # Without line editing, some terminals take 1,024 characters, and Microsoft's code is longer.
    import readline  # noqa: F401

    try:
        return input("Address: ")
    except EOFError:
        raise Refusal("No address was given, so nothing was changed. Run gm login again.") from None
