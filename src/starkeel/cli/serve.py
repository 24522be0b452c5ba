"""`starkeel serve`, which starts the web app."""

import contextlib
import re
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.core.errors import Unusable
from starkeel.core.fields import Whole

PORT = Whole("port", high=65_535)
PUBLIC_URL = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?")


def serve(
    workspace: Annotated[
        Path | None,
        Parameter(help="The folder for designs and games. Left out, Starkeel in your documents."),
    ] = None,
    /,
    *,
    port: Annotated[int | None, Parameter(help="Left out, 8642 or else any that is free.")] = None,
    host: Annotated[
        str, Parameter(help="This computer's network address, to let players in.")
    ] = "127.0.0.1",
    public_url: Annotated[
        str, Parameter(help="The address that players use, such as a tunnel's.")
    ] = "",
    no_browser: Annotated[bool, Parameter(help="Only print the link.")] = False,
) -> None:
    import platformdirs

    from starkeel.web.app import create_app
    from starkeel.web.handling.guard import ServerAddress
    from starkeel.web.server import listen, server

    address = ServerAddress(host.strip() or "127.0.0.1", public_url.strip().lower().rstrip("/"))
    if address.public and not PUBLIC_URL.fullmatch(address.public):
        raise Unusable(
            "--public-url must be an address with no path, such as https://ships.example.org"
        )
    if port is not None:
        PORT.read(port)

    with listen(address.host, port) as listener:
        app = create_app(workspace or platformdirs.user_documents_path() / "Starkeel", address)
        name = "localhost" if address.everywhere else address.host
        if ":" in name:  # an IPv6 address
            name = f"[{name}]"
        door = f"/enter#{app.state.site.token}"
        link = f"http://{name}:{listener.getsockname()[1]}{door}"
        print(f"Workspace: {app.state.site.workspace.root}")
        print(f"The referee's link, for your eyes only: {link}")
        if address.public:
            print(f"The same link from elsewhere: {address.public}{door}")
        print("Ctrl-C stops Starkeel.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server(app).run([listener])
