"""Drives an ordinary Firefox through its protocol, Marionette. Playwright needs its own."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.support import lacking

PATIENCE_S = 60
PREFERENCES = {
    "marionette.port": 0,  # any free one, which it writes into the profile
    "network.dns.disabled": True,  # so that it reaches nothing but the test's server
    "fission.autostart": False,  # these two save starting many processes
    "dom.ipc.processPrelaunch.enabled": False,
}


def eventually(look, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (seen := look()):
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.1)
    return seen


class Firefox:
    def __init__(self, stream):
        self.stream = stream
        self._receive()  # its greeting
        self.send("NewSession")
        self.send("SetTimeouts", implicit=PATIENCE_S * 1000)

    def _receive(self):
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result

    def find(self, xpath):
        return self.send("FindElement", using="xpath", value=xpath)["value"]

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def wait_for(self, expression):
        eventually(lambda: self.evaluate(expression), expression)

    def scroll_to(self, element):
        """Scrolls until the element has kept its place for five frames, as far text takes shape."""
        script = f"""const [done] = arguments;
            let [place, frames] = [null, 0];
            (function look() {{
              const now = {element}.getBoundingClientRect().top;
              {element}.scrollIntoView();
              [place, frames] = [now, now === place ? frames + 1 : 0];
              frames < 5 ? requestAnimationFrame(look) : done();
            }})();"""
        self.send("ExecuteAsyncScript", script=script, args=[])

    def press(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def drag(self, first, last):
        start, end = (
            {"type": "pointerMove", "origin": self.find(xpath), "x": 0, "y": 0}
            for xpath in (first, last)
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [start, down, end, up]}
        self.send("PerformActions", actions=[mouse])

    def click(self, xpath):
        self.drag(xpath, xpath)


@contextmanager
def running_firefox(profile):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        lacking("Firefox is not on PATH")
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command) as process:
        try:
            file = profile / "MarionetteActivePort"
            port = eventually(lambda: file.exists() and file.read_text(), "Firefox to start")
            connection = socket.create_connection(("127.0.0.1", int(port)), 2 * PATIENCE_S)
            with connection, connection.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
