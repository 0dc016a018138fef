import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// How a cell is written and how it looks.
package struct CellStyle: Hashable, Sendable {
  /// A number format's code, as in .xlsx: `#,##0.00;[Red]-#,##0.00`.
  package var format: String
  /// Its `stored` and `formula` are not used.
  package var look: CellDetail

  /// Of a font, where 400 is the usual.
  package static var leastBoldWeight: Int { 600 }
  package static var deepestIndent: Int { 250 }

  package init(format: String = "General", look: CellDetail = CellDetail()) {
    self.format = format
    self.look = look
  }
}

/// A workbook's styles, by the numbers that cells state. More may be added while its rows are read, from any thread.
package final class StyleSheet: Sendable {
  /// A style with its format parsed.
  final class Style: Sendable {
    let format: NumberFormat
    let look: CellDetail
    /// The part of the look that shows on an empty cell, if any does.
    let backdrop: CellDetail?

    init(format: NumberFormat, look: CellDetail) {
      self.format = format
      self.look = look
      var backdrop = CellDetail()
      backdrop.fill = look.fill
      backdrop.borders = look.borders
      self.backdrop = backdrop == CellDetail() ? nil : backdrop
    }
  }

  /// The styles so far, for use with no lock.
  struct Snapshot: Sendable {
    fileprivate var styles: [Style]

    var count: Int { styles.count }

    /// Plain where there is no such style.
    @inline(__always) subscript(number: Int) -> Style { styles[number < styles.count ? number : StyleSheet.plain] }
  }

  private struct State {
    var snapshot: Snapshot = Snapshot(styles: [])
    var numbers: [CellStyle: Int] = [:]
    var formats: [String: NumberFormat] = [:]
  }

  /// The number of the style that has no format and no look.
  package static var plain: Int { 0 }
  /// Four times what Excel can hold. Any beyond it are plain, so that memory stays bounded.
  package static let mostStyles: Int = 1 << 18
  package static let mostFormats: Int = 1 << 13

  package let dateSystem: DateSystem
  package let palette: IndexedColours
  private let state: Locked<State> = Locked(State())

  /// `palette` is what `[Color 3]` in a format refers to.
  package init(dateSystem: DateSystem = .from1900, palette: IndexedColours = IndexedColours()) {
    self.dateSystem = dateSystem
    self.palette = palette
    _ = number(of: CellStyle())
  }

  var snapshot: Snapshot { state.with { $0.snapshot } }

  /// Appends the styles that are new. Holding a fresh snapshot instead would have the list copied for each of them.
  func update(_ snapshot: inout Snapshot) { state.with { snapshot.styles += $0.snapshot.styles[snapshot.count...] } }

  /// Adds the style if it is new. It hashes the whole style, so keep the number where many cells share one.
  package func number(of style: CellStyle) -> Int {
    state.with { state in
      if let known = state.numbers[style] { return known }
      let number = state.snapshot.count
      guard number < Self.mostStyles else { return Self.plain }
      if state.formats[style.format] == nil, state.formats.count < Self.mostFormats {
        state.formats[style.format] = NumberFormat(style.format, system: dateSystem)
      }
      let format = state.formats[style.format] ?? state.snapshot[Self.plain].format
      state.snapshot.styles.append(Style(format: format, look: style.look))
      state.numbers[style] = number
      return number
    }
  }
}
