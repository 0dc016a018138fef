import SheetBase
import SheetText
import SheetValues

extension Function {
  static let ofTexts: [Function] = [
    makingText("lower", "text", 1...1) { texts, row, result in result.append(lowercased: texts[0][row]) },
    makingText("upper", "text", 1...1) { texts, row, result in result.append(uppercased: texts[0][row]) },
    makingText("trim", "text", 1...1) { texts, row, result in result.append(texts[0][row].trimmed) },
    Function(name: "length", parameters: "text", argumentCounts: 1...1, takesText: true) { _, _ in
      .number
    } build: { call, _, builder in
      .numbers(builder.map(try builder.texts(of: call[0])) { $0.isEmpty ? .empty : Number(whole: $0.characterCount) })
    },
    makingText("concat", "text, ...", 1...Int.max) { texts, row, result in
      for part in texts {
        result.append(part[row])
        try TextArena.checkLength(result.count)
      }
    },
    makingText("replace", "text, 'old', 'new'", 3...3) { texts, row, result in
      try result.append(texts[0][row], replacing: texts[1][row], with: texts[2][row])
    },
    Function(
      name: "extract", parameters: "text, 'pattern'", argumentCounts: 2...2, takesText: true, type: { _, _ in .text },
      build: buildExtract),
  ]

  /// `write` makes one row's text from the texts of all the arguments.
  private static func makingText(
    _ name: String, _ parameters: String, _ argumentCounts: ClosedRange<Int>,
    _ write: @escaping @Sendable (_ texts: [[Bytes]], _ row: Int, Buffer<UInt8>) throws -> Void
  ) -> Function {
    Function(name: name, parameters: parameters, argumentCounts: argumentCounts, takesText: true) { _, _ in
      .text
    } build: { call, _, builder in
      let arguments = try call.arguments.map(builder.texts(of:))
      return .texts { block, misfits in
        let texts = try arguments.map { try $0(block, &misfits) }
        return try Array(count: block.count) { row in try builder.arena.text { try write(texts, row, $0) } }
      }
    }
  }

  private static func buildExtract(_ call: Call, _ wanted: ValueType.Kind, _ builder: EvaluatorBuilder) throws
    -> Evaluation
  {
    let options = builder.tests.matching.ofFunctions
    let pattern = try call[1].readingLiteral(needed: "a pattern in quotes") { try TextPattern($0, options: options) }
    let search = RegexSearch(pattern)
    let normalizer = TextNormalizer()
    return .texts(
      builder.map(try builder.texts(of: call[0])) { cell in
        let text = normalizer.canonical(cell)
        guard !text.isEmpty, let found = try search?.firstCapture(in: text) else { return .none }
        return try builder.arena.keep(text.part(found.lowerBound, found.upperBound))
      })
  }
}

/// What the functions of text do to one value.
extension Buffer where Element == UInt8 {
  fileprivate func append(lowercased text: Bytes) {
    guard text.isASCII else { return append(text.string.lowercased()) }
    for byte in text { append(byte.lowercased) }
  }

  fileprivate func append(uppercased text: Bytes) {
    guard text.isASCII else { return append(text.string.uppercased()) }
    let distance = UInt8(ascii: "a") - UInt8(ascii: "A")
    for byte in text { append(byte.isLetter ? byte.lowercased - distance : byte) }
  }

  fileprivate func append(_ text: Bytes, replacing old: Bytes, with new: Bytes) throws {
    var copied = 0
    var searched = 0
    while let first = old.first, let found = text.position(of: first, from: searched) {
      searched = found + 1
      guard text.part(found, min(found + old.count, text.count)).equals(old) else { continue }
      append(text.part(copied, found))
      append(new)
      try TextArena.checkLength(count)
      copied = found + old.count
      searched = copied
    }
    append(text.part(from: copied))
  }
}

extension Bytes {
  /// As a reader would count them: a letter with its accents is one.
  fileprivate var characterCount: Int { isASCII ? count : string.count }
}
