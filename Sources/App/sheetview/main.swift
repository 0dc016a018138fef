import SheetCommand
import SheetPlatform

RunningProgram.prepare()
let arguments: [String] = Array(CommandLine.arguments.dropFirst())
RunningProgram.exit(status: Program(streams: .standard).run(arguments).rawValue)
