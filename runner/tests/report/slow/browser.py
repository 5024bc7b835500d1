"""browser.py PAGE WIDTH CALL: opens a report in Chromium, and prints what a call of browser.js gives or throws."""

import fcntl
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

HEIGHT = 844
OPTIONS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--user-data-dir=profile", "--hide-scrollbars",
    # Chromium otherwise ignores a script's moves through the history, past 200 in ten seconds.
    "--disable-ipc-flooding-protection",
    # The DevTools protocol, on descriptors 3 and 4: JSON messages that each end with a zero byte.
    "--remote-debugging-pipe",
]


class Browser:
    def __init__(self) -> None:
        its_input, commands = os.pipe()
        answers, its_output = os.pipe()

        def set_descriptors() -> None:
            copies = [fcntl.fcntl(each, fcntl.F_DUPFD, 5) for each in (its_input, its_output)]
            for number, copy in enumerate(copies, 3):
                os.dup2(copy, number)

        options = [*OPTIONS, "--no-sandbox"] if os.geteuid() == 0 else OPTIONS
        self.process = subprocess.Popen(["chromium", *options], preexec_fn=set_descriptors, close_fds=False)
        os.close(its_input)
        os.close(its_output)
        self.commands = open(commands, "wb")
        self.answers = open(answers, "rb")
        self.session: dict[str, str] = {}
        self.events: set[str] = set()

    def receive(self) -> Any:
        text = bytearray()
        while (byte := self.answers.read(1)) != b"\0":
            if not byte:
                sys.exit("Chromium has ended")
            text += byte
        message = json.loads(text)
        if message.get("method") == "Runtime.exceptionThrown":
            print("The page threw:", message["params"]["exceptionDetails"])
        self.events.add(message.get("method", ""))
        return message

    def ask(self, method: str, **params: object) -> Any:
        self.commands.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.commands.flush()
        while "id" not in (message := self.receive()):
            pass
        return message["result"]


def main(page: str, width: str, call: str) -> None:
    browser = Browser()
    try:
        target = browser.ask("Target.createTarget", url="about:blank")
        browser.session = browser.ask("Target.attachToTarget", flatten=True, **target)
        browser.ask("Runtime.enable")
        browser.ask("Page.enable")
        browser.ask("Emulation.setDeviceMetricsOverride", width=int(width), height=HEIGHT, deviceScaleFactor=1,
                    mobile=False)
        browser.events.clear()
        browser.ask("Page.navigate", url=Path(page).resolve().as_uri())
        while "Page.loadEventFired" not in browser.events:
            browser.receive()
        script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
        answer = browser.ask("Runtime.evaluate", expression=f"{{{script}\n{call}}}", awaitPromise=True)["result"]
        print(answer.get("description") or answer.get("value", "scenario passed"))
    finally:
        # Chromium exits when its input is closed.
        browser.commands.close()
        browser.process.wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
