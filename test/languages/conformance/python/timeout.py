import time

stop = time.time() + 30
while time.time() < stop:
    pass
