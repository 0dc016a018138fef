import SheetBase

/// A way to read a table that was weighed, and not chosen.
package struct OtherReading: Equatable, Sendable {
  package enum Difference: Equatable, Sendable {
    case header(skip: Int, rows: Int)
    case lastRow(Int)
    case role(Int, Role)
    case delimiter(Unicode.Scalar)
    case encoding(String)

    /// As in "the header in row 3".
    package var summary: String {
      switch self {
      case .header(let skip, 0): "no header, and data from row \(skip + 1)"
      case .header(let skip, 1): "the header in row \(skip + 1)"
      case .header(let skip, let rows): "\(rows) header rows from row \(skip + 1)"
      case .lastRow(let number): "the end after row \(number)"
      case .role(let number, let role): "row \(number) as \(role == .data ? "" : "a ")\(role.rawValue)"
      case .delimiter(let scalar): "\(ReadingOptions.name(ofDelimiter: String(scalar))) as the delimiter"
      case .encoding(let name): "\(name) as the encoding"
      }
    }

    /// What it changes, in a word.
    package var subject: String {
      switch self {
      case .header: "header"
      case .lastRow: "end"
      case .role(_, let role): role.rawValue
      case .delimiter: "delimiter"
      case .encoding: "encoding"
      }
    }

    var flags: String {
      switch self {
      case .header(let skip, let rows): "--skip \(skip) --header-rows \(rows)"
      case .lastRow(let number): "--last-row \(number)"
      case .role(let number, let role): "--role \(number)=\(role.rawValue)"
      case .delimiter(let scalar): "-d '\(ReadingOptions.name(ofDelimiter: String(scalar)))'"
      case .encoding(let name): "--encoding \(name)"
      }
    }

    package func apply(to options: inout ReadingOptions) {
      switch self {
      case .header(let skip, let rows):
        options.skip = skip
        options.headerRows = rows
      case .lastRow(let number):
        options.lastRow = number
        options.footerRows = 0
      case .role(let number, let role):
        options.roles.removeAll { $0.numbers == [number...number] }
        options.roles.append(GivenRole([number...number], role))
      case .delimiter(let scalar): options.delimiter = scalar
      case .encoding(let name): options.encoding = name
      }
    }
  }

  package let difference: Difference
  /// Whether it came so near that the user is told unasked.
  package let isClose: Bool

  package init(_ difference: Difference, isClose: Bool) {
    self.difference = difference
    self.isClose = isClose
  }

  package var notice: Notice {
    Notice("it reads almost as well with \(difference.summary)", remedy: "\(difference.flags) does that")
  }
}
