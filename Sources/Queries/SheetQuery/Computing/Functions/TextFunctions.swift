import SheetBase
import SheetText
import SheetValues

extension Function {
  static let ofTexts: [Function] = [
    makingText("lower", "text", "the text in small letters", 1...1) { texts, row, result in
      result.append(lowercased: texts[0][row])
    },
    makingText("upper", "text", "the text in capitals", 1...1) { texts, row, result in
      result.append(uppercased: texts[0][row])
    },
    makingText("trim", "text", "the text without its outer spaces", 1...1) { texts, row, result in
      result.append(texts[0][row].trimmed)
    },
    Function(
      name: "length", parameters: "text or list", summary: "the count of its characters, or of its elements",
      argumentCounts: 1...1, takesText: true, type: { _, _ in .number },
      build: buildLength),
    makingText("concat", "text, ...", "the texts one after another, without the empty ones", 1...Int.max) {
      texts, row, result in
      for part in texts {
        result.append(part[row])
        try TextArena.checkLength(result.count)
      }
    },
    makingText("replace", "text, 'old', 'new'", "the text with new in place of each old", 3...3) { texts, row, result in
      try result.append(texts[0][row], replacing: texts[1][row], with: texts[2][row])
    },
    Function(
      name: "extract", parameters: "text, 'pattern'", summary: "the pattern's first group, or else its match",
      argumentCounts: 2...2, takesText: true, type: { _, _ in .text },
      build: buildExtract),
    Function(
      name: "split", parameters: "text, 'separator', n", summary: "the nth part, from 1; -1 is the last",
      argumentCounts: 3...3, takesText: true, type: typeOfSplit,
      build: buildSplit),
  ]

  /// `write` makes one row's text from the texts of all the arguments.
  private static func makingText(
    _ name: String, _ parameters: String, _ summary: String, _ argumentCounts: ClosedRange<Int>,
    _ write: @escaping @Sendable (_ texts: [[Bytes]], _ row: Int, Buffer<UInt8>) throws -> Void
  ) -> Function {
    Function(name: name, parameters: parameters, summary: summary, argumentCounts: argumentCounts, takesText: true) {
      _, _ in
      .text
    } build: { call, _, builder in
      let arguments = try call.arguments.map(builder.texts(of:))
      return .texts { block, misfits in
        let texts = try arguments.map { try $0(block, &misfits) }
        return try Array(count: block.count) { row in try builder.arena.text { try write(texts, row, $0) } }
      }
    }
  }

  private static func buildLength(_ call: Call, _ wanted: ValueType.Kind, _ builder: EvaluatorBuilder) throws
    -> Evaluation
  {
    let texts = try builder.texts(of: call[0])
    let column = call[0].column
    return .numbers { block, misfits in
      let vector = column.flatMap { block.vector($0.index) }
      return try texts(block, &misfits).enumerated().map { row, text in
        guard !text.isEmpty else { return .empty }
        return Number(whole: vector?.form(row).kind == .nested ? text.elementCount : text.characterCount)
      }
    }
  }

  private static func typeOfSplit(_ call: Call, _ checker: TypeChecker) throws -> ValueType? {
    try checker.require(call[2], toBe: .number, by: "split")
    guard call[2].literal.flatMap({ Int($0) }) != 0 else {
      throw call[2].fault("the first part is 1, and the last is -1")
    }
    return .text
  }

  private static func buildSplit(_ call: Call, _ wanted: ValueType.Kind, _ builder: EvaluatorBuilder) throws
    -> Evaluation
  {
    let pairs = builder.combine(try builder.texts(of: call[0]), try builder.texts(of: call[1])) { ($0, $1) }
    return .texts(
      builder.combine(pairs, try builder.numbers(of: call[2])) { pair, number in
        try builder.calculator.integer(number).map { pair.0.part(numbered: $0, between: pair.1) } ?? .none
      })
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
    while let found = text.position(ofText: old, from: copied) {
      append(text.part(copied, found))
      append(new)
      try TextArena.checkLength(count)
      copied = found + old.count
    }
    append(text.part(from: copied))
  }
}

extension Bytes {
  /// As a reader would count them: a letter with its accents is one.
  fileprivate var characterCount: Int { isASCII ? count : string.count }

  /// Of a list, or the members of an object, in compact JSON.
  fileprivate var elementCount: Int {
    var commas = 0
    var depth = 0
    var isInString = false
    var isEscaped = false
    for byte in self {
      if isEscaped || (isInString && byte == "\\") {
        isEscaped.toggle()
      } else if isInString || byte == .doubleQuote {
        isInString = isInString != (byte == .doubleQuote)
      } else if byte == "[" || byte == "{" {
        depth += 1
      } else if byte == "]" || byte == "}" {
        depth -= 1
      } else if byte == ",", depth == 1 {
        commas += 1
      }
    }
    return count > "[]".utf8.count ? commas + 1 : 0
  }

  /// An empty text is found nowhere.
  fileprivate func position(ofText wanted: Bytes, from start: Int) -> Int? {
    var searched = start
    while let first = wanted.first, let found = position(of: first, from: searched) {
      if part(found, Swift.min(found + wanted.count, count)).equals(wanted) { return found }
      searched = found + 1
    }
    return nil
  }

  /// The first is 1, and the last is -1. Empty where there is no such part.
  fileprivate func part(numbered wanted: Int, between separator: Bytes) -> Bytes {
    func end(from start: Int) -> Int? { position(ofText: separator, from: start) }
    let starts = sequence(first: 0) { end(from: $0).map { $0 + separator.count } }
    let skipped = wanted < 0 ? starts.count { _ in true } + wanted : wanted - 1
    guard skipped >= 0, let start = starts.dropFirst(skipped).first(where: { _ in true }) else { return .none }
    return part(start, end(from: start) ?? count)
  }
}
