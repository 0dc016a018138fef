import SheetPlatform
import SheetTable
import SheetWork

/// The formulas behind one open sheet, for any thread to use in turn. Nothing is read until it is asked for.
package final class SharedBook: Sendable {
  package struct Supply: Sendable {
    let definitions: @Sendable (WorkHandle) throws -> Definitions
    let loader: @Sendable (WorkHandle) throws -> Book.Loader

    package init(
      definitions: @escaping @Sendable (WorkHandle) throws -> Definitions,
      loader: @escaping @Sendable (WorkHandle) throws -> Book.Loader
    ) {
      self.definitions = definitions
      self.loader = loader
    }
  }

  /// The index of the open sheet.
  package let sheet: Int
  /// That of the one which the options have chosen. A bare address in an edit means a cell of it.
  private let home: Int
  private let supply: Supply
  private let options: ReadingOptions
  private let knownDefinitions: Locked<Definitions?> = Locked(nil)
  private let known: Locked<Book?> = Locked(nil)

  package init(sheet: Int, home: Int, options: ReadingOptions, _ supply: Supply) {
    self.sheet = sheet
    self.home = home
    self.options = options
    self.supply = supply
  }

  package func definitions(_ work: WorkHandle) throws -> Definitions {
    try knownDefinitions.with { known in
      let definitions = try known ?? supply.definitions(work)
      known = definitions
      return definitions
    }
  }

  /// The book has had the edits of the options.
  package func with<Result>(_ work: WorkHandle, _ body: (Book) throws -> Result) throws -> Result {
    try known.with { known in
      let book = try known ?? makeBook(work)
      known = book
      book.work = work
      return try body(book)
    }
  }

  /// An audit computes everything anew, so it gets a book of its own.
  package func audit(sheets: [Int], _ work: WorkHandle) throws -> Audit {
    try Audit(of: makeBook(work), sheets: sheets)
  }

  private func makeBook(_ work: WorkHandle) throws -> Book {
    let book = Book(
      try definitions(work), recalculates: options.recalculates, work: work, load: try supply.loader(work))
    guard !options.edits.isEmpty else { return book }
    try book.apply(options.edits.map { (try book.area(named: $0.cell, from: home), $0.text) })
    return book
  }
}

/// A table that is a sheet of a workbook.
package protocol CalculatedTable: Table {
  var book: SharedBook { get }
}
