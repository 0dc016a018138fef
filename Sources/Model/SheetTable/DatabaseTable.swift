/// A table that a database engine serves. It sees to it itself that all its rows are of one version of the file.
package protocol DatabaseTable: Table {
  /// The file that commits go to before they reach the database, whether or not it exists now.
  var logPath: String? { get }

  /// Whether something has been committed to that log since the table was opened.
  var isBehindLog: Bool { get }

  /// Ends the computing of further rows, if that still goes on. The extent then has a failure that says so.
  func stopComputing()
}
