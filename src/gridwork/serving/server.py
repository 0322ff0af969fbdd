"""The coach's server. The network gets the site and the hand-in call, and nothing else.

The coach's page has a port of its own, on this computer alone. Its calls need a key that only the
address printed at the start holds, so that no other page in the coach's browser can make them.
"""

import io
import json
import logging
import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ipaddress import ip_address
from threading import Thread
from typing import NamedTuple

import psutil
import segno
from flask import Flask, Response, abort, jsonify, request, send_file
from waitress.server import create_server

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.formats import hand_ins
from gridwork.serving.inbox import MOST_BYTES, Inbox, Refusal
from gridwork.serving.site import COACH_PAGE, HASHED, Site
from gridwork.wording import LANGUAGES
from gridwork.wording.catalogues import translate
from gridwork.wording.errors import described

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_MOST_CONNECTIONS = 450  # Windows can wait on 512 sockets
_YEAR = 365 * 24 * 3600
# Windows's registry may give these suffixes types that a browser refuses.
_TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "json": "application/json",
    "txt": "text/plain",
}


class Addresses(NamedTuple):
    pupils: list[str]  # the likeliest comes first
    coach: str


def _app(name: str, site: Site) -> Flask:
    app = Flask(name, static_folder=None)

    @app.get("/")
    @app.get("/<path:path>")
    def file(path: str = "index.html") -> Response:
        found = site.get(path) or abort(404)
        kind = _TYPES.get(path.rpartition(".")[2], "application/octet-stream")
        seconds = _YEAR if HASHED.match(path) else None
        return send_file(
            io.BytesIO(found) if isinstance(found, bytes) else found, kind, max_age=seconds
        )

    @app.after_request
    def guarded(response: Response) -> Response:
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    return app


def pupils_app(site: Site, inbox: Inbox, tell: Callable[[str], None]) -> Flask:
    app = _app("pupils", {path: file for path, file in site.items() if path != COACH_PAGE})

    @app.post("/hand-in")
    def hand_in() -> tuple[Response, int]:
        language, address = request.args.get("lang", ""), request.remote_addr or ""
        try:
            inbox.admit(address)
            if not request.is_json:  # another site's form cannot send this type
                abort(415)
            handed = hand_ins.read_hand_in(request.get_data())
            receipt = inbox.keep(handed, address)
        except (Refusal, InputError) as refusal:
            status, cause = refusal.args if isinstance(refusal, Refusal) else (400, *refusal.args)
            return jsonify(
                error=translate(cause, language if language in LANGUAGES else "en")
            ), status
        tell(Message("{name} has handed in.", name=handed.pupil))
        return jsonify(receipt), 201

    return app


def coach_app(site: Site, inbox: Inbox, key: str, addresses: list[str]) -> Flask:
    app = _app("coach", site)

    @app.before_request
    def only_the_coach() -> None:
        # A stranger's name that leads to this computer would make its pages count as our own.
        if request.host.rpartition(":")[0] not in (_LOOPBACK, "localhost"):
            abort(403)
        given = request.headers.get("X-Key", "").encode()
        if request.path.startswith("/class") and not secrets.compare_digest(given, key.encode()):
            abort(403)

    @app.after_request
    def private(response: Response) -> Response:
        response.headers["X-Frame-Options"] = "DENY"
        response.cache_control.no_store = request.path.startswith("/class")
        return response

    @app.errorhandler(InputError)
    @app.errorhandler(OSError)
    def failed(error: InputError | OSError) -> tuple[Response, int]:
        return jsonify(error=described(error)), 400

    codes = [
        {"url": url, "picture": segno.make_qr(url).svg_data_uri(scale=8, light="#fff")}
        for url in addresses
    ]

    @app.get("/class")
    def state() -> Response:
        settings = json.loads(hand_ins.class_settings_text(inbox.settings))
        folder = str(inbox.folder.resolve())
        return jsonify(addresses=codes, folder=folder, handIns=inbox.summaries(), settings=settings)

    @app.get("/class/files/<name>")
    def hand_in(name: str) -> Response:
        return Response(inbox.file(name) or abort(404), mimetype="application/octet-stream")

    @app.put("/class/settings")
    def settings() -> Response:
        given = hand_ins.read_class_settings(request.get_data())
        inbox.settings = given._replace(problems=inbox.settings.problems)
        return jsonify({})

    return app


def _network_addresses() -> list[str]:
    """Return this computer's addresses. Virtual machines and VPNs add some that reach nobody."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = (one for name, all_ in psutil.net_if_addrs().items() if name in up for one in all_)
    known = [ip_address(one.address) for one in found if one.family == socket.AF_INET]
    usable = (str(one) for one in known if not (one.is_loopback or one.is_link_local))
    # A computer is itself number 1 only in the networks that it makes for its virtual machines.
    return sorted(usable, key=lambda one: (one.endswith(".1"), not one.startswith("192.168.")))


def listening(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port), backlog=_MOST_CONNECTIONS)
    except (OSError, UnicodeError) as error:
        raise InputError(
            Message(
                "cannot listen on {address}, port {port}; is gridwork serving there already? "
                "Choose another with --port or --bind. The cause was: {cause}",
                address=address,
                port=str(port),
                cause=getattr(error, "strerror", None) or error,
            )
        ) from None


@contextmanager
def serving(
    site: Site, inbox: Inbox, public: socket.socket, tell: Callable[[str], None]
) -> Iterator[Addresses]:
    logging.getLogger("waitress").setLevel(logging.CRITICAL)  # a queue is usual when a class starts
    bind, port = public.getsockname()
    hosts = _network_addresses() or [_LOOPBACK] if bind == _EVERYWHERE else [bind]
    urls, key = [f"http://{host}:{port}/" for host in hosts], secrets.token_urlsafe(16)
    with ExitStack() as stack:
        try:  # on the same port as before, the coach's browser still has its marks
            private = listening(_LOOPBACK, port + 1 if port < 65535 else 0)
        except InputError:
            private = listening(_LOOPBACK, 0)
        for app, listener in (
            (pupils_app(site, inbox, tell), public),
            (coach_app(site, inbox, key, urls), private),
        ):
            stack.enter_context(listener)
            server = create_server(
                app,
                sockets=[listener],
                max_request_body_size=MOST_BYTES,
                connection_limit=_MOST_CONNECTIONS,
                channel_timeout=30,
                cleanup_interval=5,
            )
            Thread(target=server.run, daemon=True).start()
        yield Addresses(urls, f"http://{_LOOPBACK}:{private.getsockname()[1]}/{COACH_PAGE}#{key}")
