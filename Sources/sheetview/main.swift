import Glibc
import SheetCommand

// A closed pipe or a file that has reached its size limit is then an error from `write`, not the end of the process.
signal(SIGPIPE, SIG_IGN)
signal(SIGXFSZ, SIG_IGN)
exit(Program(streams: .standard).run(Array(CommandLine.arguments.dropFirst())))
