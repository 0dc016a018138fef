import SheetBase
import SheetTable

/// Reads any dialect a byte at a time. It defines what a file means; the vector loops only get there sooner.
package struct PlainParser: Sendable {
  /// What becomes of a quote at the start of a cell.
  package enum QuoteFate: Equatable {
    /// It encloses the cell, which ends at this index.
    case encloses(closing: Int, end: Int)
    /// It closes before the cell ends, as in `"Blue" paint`.
    case stray
    case unclosed
    /// The bytes ran out; the search can go on from this index.
    case open(resume: Int)
  }

  package struct Outcome {
    /// The bytes up to the end of the last whole record.
    package var consumed: Int = 0
    /// The first record, counted from 0, with a quote that never closes.
    package var unclosedRecord: Int?
    /// Whether the record after the whole ones has too many cells.
    package var isTooWide: Bool = false
  }

  /// Follows each field that was quoted, in place of a zero, for the dialect guess to see.
  static let quotedMark: UInt8 = 1
  /// How far from its closing quote a cell may end, with only spaces between.
  private static var paddingReach: Int { 64 }

  package let dialect: Dialect
  /// How far a quote may be from its closing one.
  package var quoteReach: Int = Limit.rowBytes

  package init(_ dialect: Dialect) { self.dialect = dialect }

  /// Appends the whole records of `input`. With `isEnd`, nothing follows it, and it ends in LF.
  /// `lookAhead` is asked about a quote, by its index, that is still open where `input` ends.
  package func parse(
    _ input: Bytes, isEnd: Bool, into block: Block, most: Int = .max, lookAhead: ((Int) throws -> QuoteFate)? = nil
  ) rethrows -> Outcome {
    var outcome = Outcome()
    var index = 0
    var fields = 0
    var records = 0
    var isUnclosed = false
    defer { block.abandonRow() }
    while index < input.count, records < most {
      if dialect.skipsSpace, fields > 0 { index = afterPadding(in: input, at: index) }
      var end: Int?
      let start = index
      if dialect.hasFormulaQuotes, input[index...].starts(with: #"=""#.utf8) { index += 1 }
      if index < input.count, input[index] == dialect.quote {
        var fate = fate(in: input, from: index + 1, limit: index + quoteReach)
        if case .open = fate {
          if isEnd {
            fate = .unclosed
          } else if records == 0 {
            // A later record can wait to be the first of the next input.
            fate = try lookAhead?(index) ?? fate
          }
        }
        switch fate {
        case .encloses(let closing, let after):
          guard after < input.count else { return outcome }
          appendQuoted(input.part(index + 1, closing), to: block)
          end = after
        case .open: return outcome
        case .unclosed: isUnclosed = true
        case .stray: break
        }
      }
      index = end ?? appendBare(input, from: start, to: block)
      guard index < input.count else { break }
      fields += 1
      guard fields <= Limit.columns else {
        outcome.isTooWide = true
        break
      }
      guard input[index].isLineEnd else {
        index += dialect.delimiter.count
        continue
      }
      if input[index] == .carriageReturn {
        // Its LF may be in the next input.
        guard index + 1 < input.count else { break }
        if input[index + 1] == .lineFeed { index += 1 }
      }
      index += 1
      block.endRow()
      if isUnclosed, outcome.unclosedRecord == nil { outcome.unclosedRecord = records }
      outcome.consumed = index
      records += 1
      fields = 0
      isUnclosed = false
    }
    return outcome
  }

  /// Searches from `start`, which is inside the quotes, for a closing quote at or before `limit`.
  package func fate(in input: Bytes, from start: Int, limit: Int) -> QuoteFate {
    guard let quote = dialect.quote else { return .stray }
    var index = start
    while true {
      if dialect.hasEscapes {
        while index < input.count, input[index] != quote, input[index] != "\\" { index += 1 }
      } else {
        index = input.position(of: quote, from: index) ?? max(index, input.count)
      }
      guard index <= limit else { return .unclosed }
      guard index + 1 < input.count else { return .open(resume: index) }
      let isClosing = input[index] == quote && input[index + 1] != quote
      if isClosing { return fate(in: input, closingAt: index) }
      // Past a doubled quote, or a backslash and what it escapes.
      index += 2
    }
  }

  /// A quote encloses its cell only if the cell ends after it.
  @inline(__always) private func fate(in input: Bytes, closingAt index: Int) -> QuoteFate {
    var end = index + 1
    while end < input.count, input[end] == .space, end - index < Self.paddingReach, dialect.delimiter.first != .space {
      end += 1
    }
    guard end < input.count else { return .open(resume: index) }
    if input[end].isLineEnd || isDelimiter(input, at: end) { return .encloses(closing: index, end: end) }
    let endsInsideDelimiter = dialect.delimiter.starts(with: input[end...])
    return endsInsideDelimiter ? .open(resume: index) : .stray
  }

  @inline(__always) private func isDelimiter(_ input: Bytes, at index: Int) -> Bool {
    input[index] == dialect.delimiter.first
      && (dialect.delimiter.count == 1 || input[index...].starts(with: dialect.delimiter))
  }

  /// One space, or all of them before a quote.
  private func afterPadding(in input: Bytes, at start: Int) -> Int {
    let afterSpaces = input[start...].firstIndex { $0 != .space } ?? input.count
    let isQuoted = afterSpaces < input.count && input[afterSpaces] == dialect.quote
    return isQuoted ? afterSpaces : min(afterSpaces, start + 1)
  }

  private func isEscape(_ text: Bytes, at index: Int) -> Bool {
    guard dialect.hasEscapes, text[index] == "\\", index + 1 < text.count else { return false }
    let next = text[index + 1]
    return next == "\\" || next == dialect.quote || next == dialect.delimiter.first
  }

  private func appendQuoted(_ text: Bytes, to block: Block) {
    var start = 0
    var index = 0
    while index < text.count {
      if text[index] == dialect.quote || isEscape(text, at: index) {
        block.bytes.append(text.part(start, index))
        index += 1
        start = index
      }
      index += 1
    }
    block.append(field: text.part(from: min(start, text.count)))
    block.bytes[block.bytes.count - 1] = Self.quotedMark
  }

  /// Returns the index of the delimiter or line end after the cell.
  @inline(__always) private func appendBare(_ input: Bytes, from first: Int, to block: Block) -> Int {
    // LF stands for a byte that the dialect lacks, since it stops the loop anyway.
    let lead = dialect.delimiter.first ?? .lineFeed
    let escape: UInt8 = dialect.hasEscapes ? UInt8(ascii: "\\") : .lineFeed
    var start = first
    var index = first
    while index < input.count {
      let byte = input[index]
      if byte == lead || byte == escape || byte.isLineEnd {
        if byte.isLineEnd || isDelimiter(input, at: index) { break }
        if isEscape(input, at: index) {
          block.bytes.append(input.part(start, index))
          index += 1
          start = index
        }
      }
      index &+= 1
    }
    block.append(field: input.part(start, index))
    return index
  }
}
