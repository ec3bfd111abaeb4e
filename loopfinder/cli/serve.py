"""Runs `loopfinder serve`, which offers all of this as a web page."""

import os
import webbrowser

import click

from loopfinder.cli import inputs
from loopfinder.cli.terminal import warn


@click.command("serve")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), default=8732, help="0 takes any.  [default: 8732]")
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", help="0.0.0.0 lets in anyone on your network.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--jobs", metavar="N", type=click.IntRange(1, 64), help="Searches at a time.  [default: 2 to 4]")
@inputs.no_catalog_option
@inputs.extra_cards_option
def command(port: int, host: str, no_browser: bool, jobs: int | None, no_catalog: bool) -> None:
    """Start the web page on this machine, and open it. Ctrl-C stops it.

    \b
    Example: loopfinder serve --port 8000
    """
    from loopfinder.web.questions import Setup
    from loopfinder.web.server import serve

    def announce(address: str) -> None:
        click.echo(f"loopfinder is at {address}")
        warn("Ctrl-C stops it.")
        if not no_browser:
            webbrowser.open(address)

    setup = Setup(tuple(inputs.extra_cards()), catalog=not no_catalog)
    serve(host, port, jobs or min(max(os.cpu_count() or 1, 2), 4), setup, announce)
