import time


def eventually(condition, patience=90):
    """The first true value of `condition`, which something in the background brings about."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
