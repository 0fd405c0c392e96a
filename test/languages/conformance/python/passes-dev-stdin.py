print(open("/dev/stdin").readline(), end="")
