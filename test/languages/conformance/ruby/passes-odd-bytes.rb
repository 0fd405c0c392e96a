$stdout.sync = true
print "\xE0\x00\xC3"
sleep 0.02
print "\xA9"
