"""Sends prompts out at once, and says how much input has been consumed before each read of it."""

import io

SIGNAL = launcher.channel("waiting")


class Input(io.FileIO):
    consumed = 0
    read = io.RawIOBase.read
    readall = io.RawIOBase.readall

    def readinto(self, buffer):
        launcher.write(SIGNAL, str(self.consumed))
        count = super().readinto(buffer)
        self.consumed += count or 0
        return count


def like(stream, raw, **options):
    return io.TextIOWrapper(raw, encoding=stream.encoding, errors=stream.errors, **options)


sys.stdin = sys.__stdin__ = like(sys.stdin, io.BufferedReader(Input(0, closefd=False)))
sys.stdout = sys.__stdout__ = like(sys.stdout, io.FileIO(1, "w", closefd=False), write_through=True)
