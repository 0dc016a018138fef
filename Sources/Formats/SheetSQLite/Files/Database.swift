import SheetIO
import SheetPlatform
import SheetWork

/// Where a database is. Each `Snapshot` of it is a connection of its own.
package enum Database: Sendable {
  /// A regular file, by a path that has no links in it. Others may be writing to it.
  case file(String)
  /// Bytes that have all arrived.
  case bytes(any ByteSource)
  /// For a query that reads only virtual tables.
  case empty

  /// How long a writer's lock is waited for, and how often it is tried.
  private static let patience: Double = 5
  private static let retryInterval: Double = 0.005

  /// The database as its last commit left it.
  package func snapshot(_ work: WorkHandle) throws -> Snapshot {
    try Self.waitingForWriter(work) { try Snapshot(of: self) }
  }

  /// Tries `body` again while a writer is in its way.
  static func waitingForWriter<Result>(_ work: WorkHandle, _ body: () throws -> Result) throws -> Result {
    let deadline = Machine.now + patience
    while true {
      do {
        return try body()
      } catch let error as SQLiteError where error.isBusy && Machine.now < deadline {
        try work.wait(deadline: Machine.now + retryInterval) { false }
        if Threads.isCurrentWorkStopped { throw WorkHandle.Stopped() }
      }
    }
  }
}
