import CAllocation
import SheetCommand
import SheetPlatform
import SheetStore

Keyring.shared.mayAsk.with { $0 = Descriptor.standardError.isTerminal }
/// A closure written here would belong to the main actor, and trap on any other thread.
nonisolated func exitForLackOfMemory() { RunningProgram.exitForLackOfMemory() }

allocation_on_failure(exitForLackOfMemory)
RunningProgram.prepare()
RunningProgram.exit(status: Program(streams: .standard, folders: .standard).run(RunningProgram.arguments).rawValue)
