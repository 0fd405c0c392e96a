File.write("out.txt", ARGV.join("|"), mode: "a")
warn "done"
exit 3
