import os
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from gridwork import problems
from gridwork.cli import site_problems
from gridwork.cli.browser import open_address
from gridwork.cli.language import chosen
from gridwork.cli.options import within
from gridwork.cli.streams import aside, note, out, out_exactly, require_stdout
from gridwork.core.messages import Message
from gridwork.library.suites import Suites
from gridwork.serving import site
from gridwork.serving.inbox import Inbox
from gridwork.serving.server import listening, serving


def add_arguments(parser: ArgumentParser) -> None:
    site_problems.add_problems(parser)
    add = parser.add_argument
    summary = Message("the pupils' port (default: %(default)s)")
    add("--port", metavar="N", type=within(int, 0, 65535), default=8000, help=summary)
    summary = Message("127.0.0.1 serves only this computer (default: all its addresses)")
    add("--bind", metavar="ADDRESS", default="0.0.0.0", help=summary)
    summary = Message("where the hand-ins are kept (default: %(default)s)")
    add("--folder", metavar="DIR", type=Path, default=Path("hand-ins"), help=summary)
    add("--no-open", action="store_true", help=Message("do not open the coach's page"))


def run(args: Namespace) -> int:
    require_stdout()
    inbox = Inbox(args.folder)
    named = [word if word in problems.names() else os.path.abspath(word) for word in args.problems]
    settings, public = inbox.settings_for(named), listening(args.bind, args.port)
    with Suites(tell=note) as suites:
        files = site.build(site_problems.opened(args.problems, suites), note, takes_hand_ins=True)
    inbox.settings = settings
    with serving(files, inbox, public, aside) as addresses, suppress(KeyboardInterrupt):
        coach = addresses.coach.replace("#", f"?lang={chosen()}#")
        out(Message("Pupils open:"))
        out_exactly("\n".join(f"  {url}" for url in addresses.pupils))
        out(Message("Your own page, on this computer only:"))
        out_exactly(f"  {coach}")
        out(Message("Hand-ins are kept in {path}", path=inbox.folder.resolve()))
        out(Message("Leave this window open. Ctrl-C stops the server."))
        if not args.no_open:
            open_address(coach)
        while True:
            time.sleep(0.2)  # on Windows, Ctrl-C cannot end a longer wait
    return 0
