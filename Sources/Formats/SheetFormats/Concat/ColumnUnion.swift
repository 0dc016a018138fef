import SheetBase
import SheetDelta
import SheetPlatform
import SheetTable
import SheetValues

/// The columns of the joined table: `file`, those that folders give, and then the files' own as they are met.
struct ColumnUnion: Sendable {
  /// How one column of a file goes into the whole.
  struct Link: Sendable {
    let target: ColumnID
    /// The type that the file has for it.
    let type: ValueType
    var respelling: Respelling?
    /// For its values alone, where its cells can be shown as they are.
    var respellingOfValues: Respelling?
  }

  private static let fileColumnName: String = "file"

  private(set) var schema: Schema
  /// A Delta table has none, since its files mean nothing to its user.
  private(set) var fileColumn: ColumnID?
  /// By the names that files and folders use, which are not those of the schema where they clash with `file`.
  private var ids: [String: ColumnID] = [:]
  /// The order that the first dates to prove one were in. Those that prove none are read as the whole column is.
  private var provenOrders: [ColumnID: DateOrder] = [:]
  /// The columns in which dates that read both ways came before any that prove an order.
  private var openOrders: Set<ColumnID> = []
  private let options: ReadingOptions
  private var unusedRules: [ReadingOptions.TypeRule]

  /// It is typed if `first` is, and spells the empty value as that does.
  init(first: Schema, partitions: some Sequence<Partition>, options: ReadingOptions) {
    self.options = options
    unusedRules = options.types
    var origin = Origin(format: "concat")
    origin.labels = [origin.format]
    schema = Schema(origin: origin, typed: [])
    schema.traits.isTyped = first.traits.isTyped
    schema.traits.gainsNamedColumns = true
    schema.traits.readsByColumn = first.traits.readsByColumn
    schema.nullSpellings = first.nullSpellings
    let file = adopted(Column(name: Self.fileColumnName, guess: TypeGuess(.text, basis: .given)))
    schema.append(typed: [file])
    fileColumn = ColumnID(0)
    add(Self.columns(of: partitions))
  }

  /// All its columns are known beforehand.
  init(of table: DeltaTable, options: ReadingOptions) {
    self.options = options
    unusedRules = options.types
    var origin = Origin(format: "delta")
    origin.labels = ["Delta Lake", "version \(table.version)"]
    schema = Schema(origin: origin, typed: [])
    schema.traits.readsByColumn = true
    schema.nullSpellings = NullSpellings(options.nulls)
    add(table.schema.fields.map(\.column))
  }

  /// What `--type` names and no file has had so far.
  var unknownColumn: Notice? { unusedRules.first.map { Notice("--type: no column named '\($0.column.abridged)'") } }

  func id(named name: String) -> ColumnID? { ids[name] }

  /// Adds those of a file's columns that are new, and says how each is to be read.
  mutating func link(_ columns: [Column]) throws -> [Link] {
    let added = columns.filter { ids[$0.name] == nil }
    guard schema.columns.count + added.count <= Limit.columns else {
      throw Failure("with it the files have over \(Limit.columns.grouped) different columns")
    }
    add(added)
    return columns.compactMap { column in ids[column.name].map { link(column.guess, to: $0) } }
  }

  /// Where a file's column is not like the one that it joins.
  func notices(of column: Column, linkedBy link: Link) -> [Notice] {
    let whole = schema[link.target]
    var notices = [link.respelling?.notice(column: whole.name)].compactMap(\.self)
    let isKnown = column.guess.basis != .nothing && whole.guess.basis != .nothing && whole.guess.rules.kind == nil
    if isKnown, column.type.kind != whole.type.kind {
      let kinds = "is of the type \(column.type.kind) here, and \(whole.type.kind) where it is first met"
      notices.append(Notice("\(whole.name.abridged) \(kinds)", remedy: "--type names one"))
    }
    let isNewDoubt = whole.guess.basis != .ambiguous && provenOrders[link.target] == nil
    if column.guess.basis == .ambiguous, isNewDoubt {
      var guess = column.guess
      guess.type.spelling.dateOrder = whole.type.spelling.dateOrder
      notices += guess.notices(column: whole.name)
    }
    return notices
  }

  private mutating func add(_ columns: [Column]) {
    guard !columns.isEmpty else { return }
    for (offset, column) in columns.enumerated() { ids[column.name] = ColumnID(schema.columns.count + offset) }
    let added = columns.map { adopted($0) }
    schema.append(typed: added)
  }

  private mutating func adopted(_ given: Column) -> Column {
    var column = given
    if !schema.traits.isTyped || (fileColumn != nil && column.path == [Self.fileColumnName]) { column.path = [] }
    if column.type.kind == .date, column.guess.basis == .given {
      // Other files may have dates in an order that is still to be found.
      column.guess.basis = .seen
      column.guess.rules.dateOrder = options.dateOrder
      column.guess.type.spelling.dateOrder = options.dateOrder ?? column.type.spelling.dateOrder
    }
    column.guess.rules.joinsSources = true
    if column.type.spelling.measure == .percent { column.guess.type.spelling.measure = .plain }
    let name = column.name.lowercased()
    func isAboutIt(_ rule: ReadingOptions.TypeRule) -> Bool {
      [name, "[\(name)]"].contains(rule.column.trimmed.lowercased())
    }
    guard let kind = unusedRules.last(where: isAboutIt)?.kind else { return column }
    unusedRules.removeAll(where: isAboutIt)
    if kind != column.type.kind { column.guess.basis = .nothing }
    if kind == .text { column.guess.basis = .given }
    column.guess.type.impose(kind)
    column.guess.rules.kind = kind
    return column
  }

  private mutating func link(_ own: TypeGuess, to target: ColumnID) -> Link {
    let whole = schema[target].guess
    var link = Link(target: target, type: own.type)
    guard own.type.kind == whole.type.kind || whole.basis == .nothing else { return link }
    if own.type.kind == .number, own.type.spelling.decimal != whole.type.spelling.decimal {
      link.respelling = .numbers(from: own.type.spelling.decimal)
    }
    guard own.type.kind == .date, own.provesDateOrder || own.basis == .ambiguous else { return link }
    if own.provesDateOrder, provenOrders[target] == nil { provenOrders[target] = own.type.spelling.dateOrder }
    guard let firstProven = provenOrders[target] else {
      openOrders.insert(target)
      return link
    }
    // A column that has left its order open is read again, and takes the first that is proven.
    let isOpen = whole.basis == .nothing || openOrders.contains(target)
    if own.provesDateOrder, own.type.spelling.dateOrder != firstProven {
      link.respelling = .dates(from: own.type.spelling.dateOrder)
    } else if !isOpen, firstProven != whole.type.spelling.dateOrder {
      link.respellingOfValues = .dates(from: firstProven)
    }
    return link
  }

  private static func columns(of partitions: some Sequence<Partition>) -> [Column] {
    var names: [String] = []
    var evidence: [String: TypeEvidence] = [:]
    for partition in partitions {
      if evidence[partition.name] == nil { names.append(partition.name) }
      partition.value.withBytes { evidence[partition.name, default: TypeEvidence()].add($0.trimmed) }
    }
    return names.map { Column(name: $0, guess: evidence[$0, default: TypeEvidence()].guess()) }
  }
}
