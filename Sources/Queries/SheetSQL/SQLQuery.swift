import SheetPlatform
import SheetQuery
import SheetSQLite
import SheetTable
import SheetWork

/// One SELECT over some files. It runs in the first of them that is a database, and reads the rest as virtual tables.
///
/// It starts by the types of the first rows, while the columns that it names are read whole beside it. Nothing is
/// handed over before that is done, and if it changes a type the query starts again.
package struct SQLQuery {
  /// What earlier steps have made, which the query calls `t` in place of its first file.
  package struct Subject {
    let table: any Table
    let unlistedColumns: [ColumnID]

    /// `*` leaves out the `unlistedColumns`, which can still be named.
    package init(_ table: any Table, unlistedColumns: [ColumnID]) {
      self.table = table
      self.unlistedColumns = unlistedColumns
    }
  }

  package struct Answer {
    package let table: any Table
    /// The type rules that named a column of one of its tables, or of its result.
    package let usedTypes: [ReadingOptions.TypeRule]
  }

  let text: QueryText
  let outline: QueryOutline
  let files: [QueryFile]
  let subject: Subject?
  let options: ReadingOptions
  let matching: TextPattern.Options
  let work: WorkHandle

  /// Throws for whatever SQLite refuses, and gives what runs the query, once. That returns when the first rows are
  /// there; the rest follow on a thread of the table's own. The type rules of `options` apply to each table that has
  /// their column, and to the result.
  package static func prepare(
    _ text: String, over files: [QueryFile], subject: Subject? = nil, options: ReadingOptions,
    matching: TextPattern.Options = TextPattern.Options(), _ work: WorkHandle
  ) throws -> () throws -> Answer {
    let query = SQLQuery(
      text: try QueryText(text), outline: try QueryOutline(text), files: files, subject: subject, options: options,
      matching: matching, work: work)
    let first = try PreparedQuery(query, known: [:])
    return { try query.answer(startingWith: first) }
  }

  private func answer(startingWith first: PreparedQuery) throws -> Answer {
    var attempt = first
    while true {
      var known = Dictionary(attempt.tables.map { ($0.name, $0.known) }) { first, _ in first }
      var outcome: Result<Answer, any Error>?
      let run = { [attempt] in outcome = Result(catching: attempt.answer) }
      let thread = NativeThread(running: run)
      var hasChanged = Result { try verifyTypes(of: attempt.tables, in: &known) }
      if (try? hasChanged.get()) != false { attempt.stop() } else if thread == nil { run() }
      thread?.join()
      // A pipe may have ended in the meantime.
      if case .success(false) = hasChanged { hasChanged = Result { try verifyTypes(of: attempt.tables, in: &known) } }
      if let outcome, case .success(false) = hasChanged { return try outcome.get() }
      attempt.stop()
      _ = try hasChanged.get()
      attempt = try PreparedQuery(self, known: known)
    }
  }

  /// Returns whether the query has to start again. A pipe that is still open is passed over, since it may never end.
  private func verifyTypes(of tables: [VirtualTable], in known: inout [String: VerifiedTypes]) throws -> Bool {
    var hasChanged = false
    for table in tables where !text.isExplained && !table.known.table.extent.isOpenPipe {
      guard known[table.name]?.isVerified == false else { continue }
      if try known[table.name]?.verify(table.columnsToVerify, work) == true { hasChanged = true }
    }
    return hasChanged
  }
}
