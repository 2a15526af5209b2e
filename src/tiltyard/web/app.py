"""Putting the app together, and running it."""

import asyncio
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import platformdirs
import uvicorn
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from tiltyard.play import is_save, load
from tiltyard.web import api
from tiltyard.web.server import network
from tiltyard.web.server.guard import Guard
from tiltyard.web.server.site import Site, install
from tiltyard.web.table import page

STATIC = Path(__file__).parent / "static"
RECONNECT_SECONDS = 60


def _app(site: Site) -> FastAPI:
    # NiceGUI reads this as it is imported, and would otherwise write into the working folder.
    os.environ["NICEGUI_STORAGE_PATH"] = str(site.folder / "cache")
    import nicegui

    from tiltyard.web.studio.editor import page as editor
    from tiltyard.web.studio.home import page as home
    from tiltyard.web.studio.lab import page as lab

    app = api.application()
    app.include_router(page.router)
    app.mount("/static/fight", StaticFiles(directory=page.STATIC))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/vendor", StaticFiles(directory=Path(nicegui.__file__).parent / "static", follow_symlink=True))
    for section in (home, editor, lab):
        section.register()
    nicegui.ui.run_with(
        app,
        title="Tiltyard",
        favicon=STATIC / "mark.svg",
        dark=None,
        # The pages use no Tailwind class, and its script would run at every change of theirs.
        tailwind=False,
        language="en-US",
        reconnect_timeout=RECONNECT_SECONDS,
        show_welcome_message=False,
    )
    return app


async def _open_given(site: Site, files: Sequence[str]) -> str:
    """Returns the page to show first."""
    encounters = {file: load(file, trust=site.tables.trust) for file in files if not is_save(file)}
    site.given += encounters.values()
    tables = [
        await (
            site.tables.start(encounters[file]) if file in encounters else site.tables.open_file(Path(file))
        )
        for file in files
    ]
    return tables[0].url if len(tables) == 1 else "/"


async def _serve(site: Site, files: Sequence[str], host: str, listener: socket.socket, browse: bool) -> None:
    port = listener.getsockname()[1]
    page = await _open_given(site, files)
    guarded = Guard(_app(site), site, network.own_names(host), port)
    page += f"?token={site.links.gm_token}" if site.share else ""
    url = network.address(host, port, for_others=False) + page
    print(f"Tiltyard is at {url}")
    if site.share:
        print(f"That link is the GM's. Players reach {site.address} by the links under Players, in a fight.")
    print(f"Fights are saved as you go, in {site.tables.folder}. Stop with Ctrl-C.", flush=True)
    if browse:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    site.odds.start()
    config = uvicorn.Config(
        guarded,
        log_level="warning",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
        ws_per_message_deflate=False,
    )
    await uvicorn.Server(config).serve([listener])


def run(
    files: Sequence[str],
    *,
    host: str | None,
    port: int | None,
    folder: Path | None,
    share: bool,
    trust: bool,
    browse: bool,
) -> None:
    host = network.choose_host(host, share)
    with closing(network.listen(host, port)) as listener:
        address = network.address(host, listener.getsockname()[1], for_others=True)
        site = Site(
            folder or platformdirs.user_data_path("tiltyard", False), address, share=share, trust=trust
        )
        install(site)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with closing(site), suppress(KeyboardInterrupt):
            asyncio.run(_serve(site, files, host, listener, browse))
