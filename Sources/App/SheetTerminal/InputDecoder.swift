import SheetBase
import SheetOptions
import SheetText
import SheetViewer

/// Turns a terminal's bytes into events. It holds a sequence back until all of it has come.
package struct InputDecoder {
  /// What the terminal has answered about its background.
  package private(set) var theme: Settings.Theme?
  private var pending: [UInt8] = []
  /// The terminal's own sequences, for those that do not follow xterm.
  private let known: [(bytes: [UInt8], key: Key)]

  private static let finals: [UInt8: Key.Name] = [
    65: .up, 66: .down, 67: .right, 68: .left, 72: .home, 70: .end, 80: .f1, 77: .enter,
  ]
  private static let numbered: [Int: Key.Name] = [
    1: .home, 7: .home, 4: .end, 8: .end, 3: .delete, 5: .pageUp, 6: .pageDown, 11: .f1,
  ]

  package init(known: [(bytes: [UInt8], key: Key)] = []) {
    self.known = known.filter { $0.bytes.count > 1 && $0.bytes[0] == 27 }
  }

  /// How long to wait for the rest of a sequence, in milliseconds; nil where none is begun.
  package var patience: Int32? { pending.isEmpty ? nil : pending.count == 1 ? 25 : 500 }

  /// With `isFinal`, no more is coming soon: a lone escape is then the Esc key.
  package mutating func decode(_ bytes: some Sequence<UInt8>, isFinal: Bool = false) -> [Event] {
    pending += bytes
    var (events, rest) = ([Event](), pending[...])
    while !rest.isEmpty {
      guard let (length, event) = next(in: rest) else {
        guard isFinal else { break }
        if rest.count == 1, rest.first == 27 { events.append(.key(.named(.escape))) }
        // Esc and then ] were two keys after all.
        if rest.count == 2, rest.first == 27, let key = rest.last {
          events += [.key(.named(.escape)), .key(.character(Character(Unicode.Scalar(key))))]
        }
        rest = []
        break
      }
      events += event.map { [$0] } ?? []
      rest = rest.dropFirst(length)
    }
    pending = Array(rest)
    return events
  }

  /// Nil where more bytes are needed.
  private mutating func next(in bytes: ArraySlice<UInt8>) -> (length: Int, Event?)? {
    let lead = bytes[bytes.startIndex]
    guard lead == 27 else {
      if lead < 32 || lead == 127 { return (1, Key(controlCode: lead).map(Event.key)) }
      let length = lead < 128 ? 1 : (~lead).leadingZeroBitCount.clamped(1, 4)
      guard bytes.count >= length else { return nil }
      let scalar = Array(bytes.prefix(length)).withUnsafeBufferPointer { $0.scalar(at: 0) }.flatMap {
        Unicode.Scalar($0.value)
      }
      return scalar.map { (length, .key(.character(Character($0)))) } ?? (1, nil)
    }
    if let (sequence, key) = known.first(where: { bytes.starts(with: $0.bytes) }) { return (sequence.count, .key(key)) }
    let body = bytes.dropFirst(2)
    switch bytes.dropFirst().first {
    case nil: return nil
    case 91: return controlSequence(body).map { ($0 + 2, $1) }
    case 79: return body.first.map { (3, Self.finals[$0].map { .key(.named($0)) }) }
    case 93 where body.first?.isDigit != false: return colourReport(body).map { ($0 + 2, nil) }
    default: return (1, .key(.named(.escape)))
    }
  }

  private func controlSequence(_ body: ArraySlice<UInt8>) -> (length: Int, Event?)? {
    guard let end = body.firstIndex(where: { !(32..<64).contains($0) }) else { return nil }
    let (length, final) = (end - body.startIndex + 1, body[end])
    let numbers = body[..<end].split { !$0.isDigit }.compactMap { Int(String(decoding: $0.prefix(9), as: UTF8.self)) }
    if body.first == 60, numbers.count == 3 {
      return (length, final == "M" ? Self.mouse(numbers[0], x: numbers[1], y: numbers[2]) : nil)
    }
    if final == "M", length == 1 {
      let codes = body.dropFirst().prefix(3).map { Int($0) - 32 }
      return codes.count == 3 ? (4, Self.mouse(codes[0], x: codes[1], y: codes[2])) : nil
    }
    if final == "~", numbers == [200] {
      guard let close = body.firstRange(of: "\u{1B}[201~".utf8) else { return nil }
      return (
        close.upperBound - body.startIndex, .paste(String(decoding: body[(end + 1)..<close.lowerBound], as: UTF8.self))
      )
    }
    if final == "Z" { return (length, .key(.shifted(.tab))) }
    let name = final == "~" ? numbers.first.flatMap { Self.numbered[$0] } : Self.finals[final]
    return (length, name.map { .key(numbers.count == 2 && numbers[1] == 2 ? .shifted($0) : .named($0)) })
  }

  private static func mouse(_ code: Int, x: Int, y: Int) -> Event? {
    let isShifted = code & 4 != 0
    let actions: [Int: Event.Mouse] = [
      0: .press, 32: .drag, 64: isShifted ? .wheelLeft : .wheelUp, 65: isShifted ? .wheelRight : .wheelDown,
      66: .wheelLeft, 67: .wheelRight,
    ]
    return actions[code & ~28].map { .mouse($0, x: x - 1, y: y - 1) }
  }

  /// The answer to OSC 11, as in `11;rgb:1e1e/1e1e/1e1e`. Returns its length.
  private mutating func colourReport(_ body: ArraySlice<UInt8>) -> Int? {
    guard let end = body.firstIndex(where: { $0 == 7 || $0 == 27 }), body[end] == 7 || end + 1 < body.endIndex else {
      return nil
    }
    let text = String(decoding: body[..<end], as: UTF8.self)
    let channels =
      text.split(separator: ":").last?.split(separator: "/").compactMap { Int($0.prefix(2), radix: 16) } ?? []
    if text.hasPrefix("11;"), channels.count >= 3 {
      theme = channels[0] * 3 + channels[1] * 6 + channels[2] > 1280 ? .light : .dark
    }
    return end - body.startIndex + (body[end] == 7 ? 1 : 2)
  }
}
