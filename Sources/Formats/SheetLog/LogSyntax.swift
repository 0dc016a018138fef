import SheetBase

/// The ways in which a line of a log has its fields.
enum LogSyntax: String, CaseIterable, Sendable {
  case access = "access log"
  case syslog
  case pairs = "logfmt"

  /// The fields that have a place of their own. Some get a column only where a line has them.
  enum Field: Int, CaseIterable {
    case priority, host, ident, user, time, method, path, `protocol`, status, bytes, referrer, agent, rest
    case program, pid, id, data, message
  }

  /// Those that every such log has, in order.
  var columns: [Field] {
    switch self {
    case .access: [.host, .ident, .user, .time, .method, .path, .protocol, .status, .bytes, .referrer, .agent]
    case .syslog: [.time, .host, .program, .pid, .message]
    case .pairs: []
    }
  }

  /// Whether the line is good evidence for it. A word may stand alone among pairs, but any prose would then do.
  func isTypical(_ line: Bytes) -> Bool {
    var (count, hasBareKey) = (0, false)
    let fits = split(line) { _, _ in
    } pair: { _, value in
      count += 1
      hasBareKey = hasBareKey || value == nil
    }
    return fits && (self != .pairs || (count > 1 && !hasBareKey))
  }

  /// False for a line that does not fit, of which some parts may have been given. Quoted values keep their escapes.
  @inline(__always) func split(
    _ line: Bytes, field: (Field, Bytes) -> Void, pair: (_ key: Bytes, _ value: Bytes?) -> Void
  ) -> Bool {
    var reader = LineReader(rest: line.trimmed)
    switch self {
    case .access: return reader.readAccess(field)
    case .syslog: return reader.readSyslog(field)
    case .pairs: return reader.readPairs(pair)
    }
  }
}

/// Takes the parts of a line from its start.
private struct LineReader {
  typealias Take = (LogSyntax.Field, Bytes) -> Void

  private static var months: Bytes { Bytes(literal: "JanFebMarAprMayJunJulAugSepOctNovDec") }

  var rest: Bytes

  @inline(__always) mutating func readAccess(_ take: Take) -> Bool {
    guard let host = word(), let ident = word(), let user = word(), skip("["), let time = text(before: "]"),
      time.count >= 20,
      time[2] == "/", skip(" "), let request = quoted(), skip(" "), let status = word(), status.count == 3,
      let size = word()
    else { return false }
    take(.host, host)
    take(.ident, ident.unlessDash)
    take(.user, user.unlessDash)
    take(.time, time)
    take(.status, status)
    take(.bytes, size.unlessDash)
    // What is no request, as a handshake on the wrong port is not, stands whole for the path.
    var path = request.unlessDash
    if let first = request.position(of: .space), request.part(0, first).allSatisfy({ $0.isCapital }) {
      take(.method, request.part(0, first))
      path = request.part(from: first + 1)
      if let last = path.lastIndex(of: .space), path.part(from: last + 1).starts(with: "HTTP/".utf8) {
        take(.protocol, path.part(from: last + 1))
        path = path.part(0, last)
      }
    }
    take(.path, path)
    if let referrer = quoted() {
      take(.referrer, referrer.unlessDash)
      if skip(" "), let agent = quoted() { take(.agent, agent.unlessDash) }
    }
    if !rest.isEmpty { take(.rest, rest.trimmed) }
    return true
  }

  /// As RFC 5424 has it, or as the older RFC 3164 and the files of rsyslog and journalctl do.
  @inline(__always) mutating func readSyslog(_ take: Take) -> Bool {
    var isStructured = false
    if skip("<") {
      guard let priority = text(before: ">"), (1...3).contains(priority.count), priority.allSatisfy({ $0.isDigit })
      else { return false }
      take(.priority, priority)
      isStructured = rest.starts(with: "1 ".utf8) && word() != nil
    }
    guard let time = stamp(), let host = word(), var program = word() else { return false }
    take(.time, time)
    take(.host, host.unlessDash)
    if isStructured {
      guard let pid = word(), let id = word(), let data = structuredData() else { return false }
      take(.pid, pid.unlessDash)
      if !id.unlessDash.isEmpty { take(.id, id) }
      if !data.unlessDash.isEmpty { take(.data, data) }
    } else {
      guard program.last == ":", host.last != ":" else { return false }
      program = program.part(0, program.count - 1)
      if program.last == "]", let open = program.position(of: UInt8(ascii: "[")) {
        take(.pid, program.part(open + 1, program.count - 1))
        program = program.part(0, open)
      }
    }
    take(.program, program.unlessDash)
    take(.message, rest)
    return true
  }

  @inline(__always) mutating func readPairs(_ take: (Bytes, Bytes?) -> Void) -> Bool {
    var (pairs, bareKeys) = (0, 0)
    while !rest.isEmpty {
      let length = rest.firstIndex { $0 == "=" || $0.isBlank } ?? rest.count
      let key = rest.part(0, length)
      guard let first = key.first, first.isLetter || first == "_" || first == "@" || !first.isASCII,
        !key.contains(where: { $0 == .doubleQuote || $0 == "," || $0 == ";" })
      else { return false }
      rest = rest.part(from: length)
      if skip("=") {
        guard let value = rest.first == .doubleQuote ? quoted() : word() ?? Bytes.none else { return false }
        take(key, value)
        pairs += 1
      } else {
        take(key, nil)
        bareKeys += 1
      }
      rest = rest.trimmed
    }
    return pairs > bareKeys
  }

  @inline(__always) private mutating func skip(_ sign: Unicode.Scalar) -> Bool {
    guard rest.first == sign else { return false }
    rest = rest.part(from: 1)
    return true
  }

  /// It takes the sign too.
  @inline(__always) private mutating func text(before sign: Unicode.Scalar) -> Bytes? {
    guard let end = rest.position(of: UInt8(ascii: sign)) else { return nil }
    defer { rest = rest.part(from: end + 1) }
    return rest.part(0, end)
  }

  /// Up to a space, or to the end. Nil where it would be empty.
  @inline(__always) private mutating func word() -> Bytes? {
    let end = rest.firstIndex(of: .space) ?? rest.count
    defer { rest = rest.part(from: min(end + 1, rest.count)) }
    return end > 0 ? rest.part(0, end) : nil
  }

  /// Without its quotes. Nil, and nothing is taken, where none starts or ends it.
  @inline(__always) private mutating func quoted() -> Bytes? {
    guard rest.first == .doubleQuote else { return nil }
    var start = 1
    while let end = rest.position(of: .doubleQuote, from: start) {
      start = end + 1
      guard rest.part(1, end).reversed().prefix(while: { $0 == "\\" }).count % 2 == 0 else { continue }
      defer { rest = rest.part(from: start) }
      return rest.part(1, end)
    }
    return nil
  }

  /// As in `Oct  3 13:55:36`, or in ISO 8601.
  private mutating func stamp() -> Bytes? {
    let length = "Oct  3 13:55:36".utf8.count
    guard rest.count > length else { return nil }
    if rest[0].isDigit { return rest[4] == "-" && rest[10] == "T" && rest[13] == ":" ? word() : nil }
    guard rest[3] == .space, rest[9] == ":", rest[12] == ":", rest[length] == .space,
      Self.months.firstRange(of: rest.prefix(3)) != nil
    else { return nil }
    defer { rest = rest.part(from: length + 1) }
    return rest.part(0, length)
  }

  /// A dash, or elements in brackets, within whose quotes anything may stand.
  private mutating func structuredData() -> Bytes? {
    guard rest.first == "[" else { return word() }
    let whole = rest
    while skip("[") {
      while !skip("]") {
        guard !rest.isEmpty else { return nil }
        if quoted() == nil { rest = rest.part(from: 1) }
      }
    }
    defer { _ = skip(" ") }
    return whole.part(0, whole.count - rest.count)
  }
}

extension Bytes {
  @inline(__always) fileprivate var unlessDash: Bytes { count == 1 && self[0] == "-" ? .none : self }
}
