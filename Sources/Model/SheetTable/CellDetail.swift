import SheetBase

/// What a workbook knows of a cell beyond its text.
@usableFromInline package struct CellDetail: Hashable, Sendable {
  package enum Alignment: UInt8, Sendable { case left, center, right }
  package enum VerticalAlignment: UInt8, Sendable { case top, center, bottom }

  /// The lines that its author drew around it.
  package struct Borders: Hashable, Sendable {
    package enum Line: UInt8, Sendable { case none, thin, thick, double }

    package var top: Line = .none
    package var bottom: Line = .none
    package var left: Line = .none
    package var right: Line = .none

    package init() {}
  }

  /// A data bar, which lies behind the text.
  package struct Bar: Hashable, Sendable {
    /// Where it starts and ends, in hundredths of the cell's width.
    package var percents: ClosedRange<UInt8>
    package var colour: RGB

    package init(percents: ClosedRange<UInt8>, colour: RGB) {
      self.percents = percents
      self.colour = colour
    }
  }

  /// One of an icon set, which stands before the text.
  package struct Icon: Hashable, Sendable {
    package var sign: Unicode.Scalar
    package var colour: RGB

    package init(_ sign: Unicode.Scalar, _ colour: RGB) {
      self.sign = sign
      self.colour = colour
    }
  }

  /// The value at full precision, with ISO dates, where that differs from the text.
  @usableFromInline package var stored: String?
  /// Without the leading `=`.
  package var formula: String?
  /// The code of the format that a number is shown in.
  package var numberFormat: String?
  /// As the author set it, else as a spreadsheet aligns that kind of value; nil for text that may run on.
  package var alignment: Alignment?
  /// Nil unless the author set it.
  package var verticalAlignment: VerticalAlignment?
  /// In steps, from the side that it is aligned to.
  package var indent: Int = 0
  /// With conditional formats applied. Nil for no fill, and for the automatic colour.
  package var fill: RGB?
  package var colour: RGB?
  package var borders: Borders = Borders()
  package var bar: Bar?
  package var icon: Icon?
  package var isBold: Bool = false
  package var isItalic: Bool = false
  package var isUnderlined: Bool = false
  package var isStruck: Bool = false
  package var wraps: Bool = false

  package init() {}

  /// In characters.
  package var indentWidth: Int { indent * 2 }
}
