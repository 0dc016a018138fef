import SheetBase

/// A way to read a table that was weighed, and not chosen.
package struct OtherReading: Equatable, Sendable {
  package enum Difference: Equatable, Sendable {
    case header(skip: Int, rows: Int)
    case delimiter(Unicode.Scalar)
  }

  package let difference: Difference
  /// Whether it came so near that the user is told unasked.
  package let isClose: Bool

  package init(_ difference: Difference, isClose: Bool) {
    self.difference = difference
    self.isClose = isClose
  }

  /// As in "the header in row 3".
  package var summary: String {
    switch difference {
    case .header(let skip, 0): "no header, with data from row \(skip + 1)"
    case .header(let skip, 1): "the header in row \(skip + 1)"
    case .header(let skip, let rows): "\(rows) header rows from row \(skip + 1)"
    case .delimiter(let scalar): "\(ReadingOptions.name(ofDelimiter: String(scalar))) as the delimiter"
    }
  }

  package var notice: Notice {
    let flags =
      switch difference {
      case .header(let skip, let rows): "--skip \(skip) --header-rows \(rows)"
      case .delimiter(let scalar): "-d '\(ReadingOptions.name(ofDelimiter: String(scalar)))'"
      }
    return Notice("it reads almost as well with \(summary)", remedy: "\(flags) does that")
  }

  package func apply(to options: inout ReadingOptions) {
    switch difference {
    case .header(let skip, let rows):
      options.skip = skip
      options.headerRows = rows
    case .delimiter(let scalar):
      options.delimiter = scalar
    }
  }
}
