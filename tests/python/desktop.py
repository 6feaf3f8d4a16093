"""A real X server, and programs on it that are driven from outside."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab
from Xlib import X
from Xlib.display import Display
from Xlib.protocol import event


def wait_for(condition, patience=120):
    """The patience only keeps a failure from hanging."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


@contextmanager
def x_server():
    """Gives the environment for its clients."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            # GLFW 3.4 tries Wayland first, whose library complains if there is no runtime folder.
            yield {
                **os.environ,
                "DISPLAY": f":{server.stdout.readline().strip()}",
                "XDG_RUNTIME_DIR": tempfile.gettempdir(),
            }
        finally:
            server.terminate()


@contextmanager
def started(environment, *command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(list(map(str, command)), env=environment, **pipes, **options) as process:
        try:
            yield Program(environment, process)
        finally:
            process.kill()


class Program:
    """With no window manager, its window lies at the screen's top left."""

    def __init__(self, environment, process):
        self.environment, self.process = environment, process
        self.window = wait_for(lambda: self.do("search --onlyvisible --name Burnish"))
        self.do(f"mousemove 1 1 windowfocus {self.window}")

    def do(self, actions):
        assert self.process.poll() is None, self.process.stderr.read()
        command = ["xdotool", *actions.split()]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=False
        ).stdout.strip()

    def title(self):
        return self.do(f"getwindowname {self.window}")

    def wait_for_title(self, text):
        return wait_for(lambda: text in (title := self.title()) and title)

    def drag(self, start, end, button=1):
        self.do("mousemove {} {} mousedown {b} mousemove {} {} mouseup {b}".format(*start, *end, b=button))

    def click(self, x, y, button=1):
        self.do(f"mousemove {x} {y} click {button}")

    def grab(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.environment["DISPLAY"]), dtype=int)

    def cpu_seconds(self):
        with open(f"/proc/{self.process.pid}/stat") as file:
            return sum(map(int, file.read().split()[13:15])) / os.sysconf("SC_CLK_TCK")

    def drop(self, path):
        """Plays the file manager's part in the XDND protocol, version 5."""
        display = Display(self.environment["DISPLAY"])
        atom = display.intern_atom
        source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        target = display.create_resource_object("window", int(self.window))
        for name, data in [("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]), ("XdndDrop", [0, 0, 0, 0])]:
            target.send_event(
                event.ClientMessage(window=target, client_type=atom(name), data=(32, [source.id, *data]))
            )
        display.flush()
        while (asked := display.next_event()).type != X.SelectionRequest:
            pass
        asked.requestor.change_property(asked.property, asked.target, 8, f"{path.as_uri()}\r\n".encode())
        fields = {
            name: getattr(asked, name) for name in ("time", "requestor", "selection", "target", "property")
        }
        asked.requestor.send_event(event.SelectionNotify(**fields))
        while display.next_event().type != X.ClientMessage:  # XdndFinished.
            pass
        display.close()
