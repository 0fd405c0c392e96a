# The parent of a confined program on Linux. It outlives the program, so that the grader can still read the CPU time
# of all that ended. Descriptor 3 talks to the grader. The shell's own messages go there too: that it has something
# to say is what tells a death by signal 11 from `exit(139)`.
#
# Arguments: the work folder, the input file or nothing, a script that becomes the program, and its arguments.
exec 4>&2 2>&3
echo ready >&3
read -r _ <&3 || exit
cd "$1" || exit
unset OLDPWD
[ -z "$2" ] || exec <"$2"
become=$3
shift 3
read -r _ _ _ _ first </proc/loadavg
(
  exec 2>&4 3>&- 4>&-
  eval "$become"
)
status=$?
# The newest process id, before and after, bounds how many processes and threads the program started.
read -r _ _ _ _ last </proc/loadavg
echo "status $status $((last - first))" >&3
read -r _ <&3
