import os
import time

os.write(1, b"\xe0\x00\xc3")
time.sleep(0.02)
os.write(1, b"\xa9")
