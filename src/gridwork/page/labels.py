"""The messages that fill the placeholders of frame.html."""

from gridwork.core.messages import Message

LABELS = {
    "first": Message("First step (Home)"),
    "back": Message("Step back (comma)"),
    "reveal": Message("Show the answer"),
    "play": Message("Play"),
    "play_or_pause": Message("Play or pause (space)"),
    "next": Message("Step forward (full stop)"),
    "last": Message("Last step (End)"),
    "no_scripts": Message(
        "This page needs JavaScript. Turn it on, or save the file and open it in a browser."
    ),
    "step": Message("Step"),
    "grid": Message("The grid; arrow keys move between cells"),
    "zoom_out": Message("Zoom out (minus)"),
    "zoom_in": Message("Zoom in (plus)"),
    "fit_help": Message("Fit the grid (0)"),
    "fit": Message("Fit"),
    "cell": Message("row,column"),
    "go_to": Message("Go to row,column"),
    "clear": Message("Clear"),
    "clear_help": Message("Choose no cell (Escape)"),
    "next_wrong": Message("Show the next"),
    "errors": Message("Error messages and debug prints"),
    "input": Message("Input"),
    "download": Message("Download the whole input"),
    "expected": Message("Expected"),
    "printed": Message("The program printed"),
    "legend": Message("Legend"),
    "fingers": Message("Use two fingers to move the grid or to zoom. One finger scrolls the page."),
    "keys": Message(
        "Keys: ← → step, space plays, Home and End jump, + − 0 zoom, Escape clears. Inside the "
        "grid, arrows move between cells and Enter chooses one; comma and full stop still step. "
        "Drag the grid to move it, and turn the wheel with Ctrl to zoom."
    ),
}
