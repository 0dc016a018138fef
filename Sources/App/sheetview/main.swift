import CAllocation
import SheetCommand
import SheetPlatform
import SheetStore

/// A closure written here would belong to the main actor, and trap on any other thread.
nonisolated func exitForLackOfMemory() { RunningProgram.exitForLackOfMemory() }

allocation_on_failure(exitForLackOfMemory)
RunningProgram.prepare()
RunningProgram.exit(status: Program(streams: .standard, folders: .standard).run(RunningProgram.arguments).rawValue)
