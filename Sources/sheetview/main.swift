import Glibc
import SheetCommand

// A closed pipe or a file that has reached its size limit is then an error from `write`, not the end of the process.
signal(SIGPIPE, SIG_IGN)
signal(SIGXFSZ, SIG_IGN)
// A file that got the number of a closed standard stream would be read or written in its place.
for stream in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] where fcntl(stream, F_GETFD) < 0 {
  _ = open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY)
}
exit(Program(streams: .standard).run(Array(CommandLine.arguments.dropFirst())))
