import time


def eventually(condition, timeout=90):
    """The first true value of `condition`, which something in the background brings about."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
