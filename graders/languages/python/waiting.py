"""Says how much input has been consumed before each read of it, for systems that cannot see a process block."""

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


real, raw = sys.stdin, Input(0, closefd=False)
raw.name = real.name
newline = None if os.name == "nt" else "\n"
sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(raw), real.encoding, real.errors, newline)
sys.stdin.mode = real.mode
