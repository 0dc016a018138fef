import SheetBase
import SheetOptions
import SheetPlatform

/// The form of all that is stored: a line such as `# sheetview view 1`, and then commands, one on each line.
package struct StoredText {
  package enum Kind: String {
    case config, view, history

    /// The highest version that is understood.
    var version: Int { self == .view ? 2 : 1 }
    package var firstLine: String { firstLine(for: []) }
    fileprivate var mark: String { "# sheetview \(rawValue) " }

    /// It states the lowest version that has all `commands`. A reader of version 1 would pass over `then`, and so
    /// apply the steps in another order.
    fileprivate func firstLine(for commands: [CommandText]) -> String {
      let hasStages = self == .view && commands.contains { $0.name == Option.then.name }
      return "\(mark)\(hasStages ? 2 : 1)"
    }
  }

  package static let mostBytes: Int = 1 << 20
  /// A file that is not what it should be has a fault in every line.
  private static let mostNamedFaults: Int = 5
  private static let byteOrderMark: [UInt8] = Array("\u{FEFF}".utf8)

  private let kind: Kind
  /// Nil for one that is not text.
  private let lines: [String?]

  /// Takes what editors leave: a byte-order mark, any line ends, and indentation.
  package init(_ bytes: [UInt8], as kind: Kind) {
    self.kind = kind
    let text = bytes.dropFirst(bytes.starts(with: Self.byteOrderMark) ? Self.byteOrderMark.count : 0)
    let lineEnd: UInt8 = text.contains(.lineFeed) ? .lineFeed : .carriageReturn
    lines = text.split(separator: lineEnd, omittingEmptySubsequences: false).map { raw in
      let line = raw.last == .carriageReturn ? raw.dropLast() : raw
      let isComment = line.first == "#"
      if isComment { return String(decoding: line, as: UTF8.self) }
      return line.contains(0) ? nil : String(validating: line, as: UTF8.self)?.trimmed
    }
  }

  /// One that the user has named, and so may be a pipe.
  package init(path: String, as kind: Kind) throws {
    guard let bytes = try Descriptor(path: path).readAll(limit: Self.mostBytes) else {
      throw Failure("it is over \(Self.mostBytes >> 20) MiB, too large for a \(kind) file")
    }
    self.init(bytes, as: kind)
  }

  /// One that is looked for unasked. Nil where there is none.
  package static func found(at path: String, as kind: Kind) throws -> StoredText? {
    guard let stamp = FileStamp(path: path) else { return nil }
    // Reading a pipe might never end.
    guard stamp.isRegular else { throw Failure("it is not a regular file") }
    return try StoredText(path: path, as: kind)
  }

  package static func text(of commands: [CommandText], as kind: Kind, remark: String? = nil) -> String {
    let comment = remark.map { ["# " + $0.printable] } ?? []
    return ([kind.firstLine(for: commands)] + comment + commands.map(\.description)).joined(separator: "\n") + "\n"
  }

  /// Nil where the first line states none.
  package var version: Int? {
    guard let first = lines.first ?? nil, first.hasPrefix(kind.mark) else { return nil }
    return Int(String(first.dropFirst(kind.mark.count)).trimmed).flatMap { $0 > 0 ? $0 : nil }
  }

  /// Throws unless it states a version that is understood.
  func checkVersion() throws {
    guard version != nil else { throw Failure("its first line is not '\(kind.firstLine)'") }
    try checkNotNewer()
  }

  package func checkNotNewer() throws {
    guard let version, version > kind.version else { return }
    throw Failure("it is of version \(version), from a newer sheetview")
  }

  /// Gives each command to `run`. Returns a notice for each line that was refused, which names the file as `name`.
  package func readCommands(naming name: String, _ run: (CommandText) throws -> Void) -> [Notice] {
    var faults: [Notice] = []
    for (index, line) in lines.enumerated() {
      do {
        guard let line else { throw Failure("it is not UTF-8 text") }
        if !line.isEmpty, line.utf8.first != "#" { try run(CommandText(line)) }
      } catch {
        faults.append(Notice("\(name), line \(index + 1): \(error)"))
      }
    }
    let unnamed = faults.count - Self.mostNamedFaults
    guard unnamed > 0 else { return faults }
    return faults.prefix(Self.mostNamedFaults) + [Notice("\(name): \(unnamed.counted("more bad line"))")]
  }
}
