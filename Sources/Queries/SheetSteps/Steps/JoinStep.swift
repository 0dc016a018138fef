import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// Gives each row the columns of its partner in another table: the row that has the same keys.
package struct JoinStep: Step {
  package enum Keep: String, CaseIterable, Sendable { case all, matched, unmatched, both }

  package static let flag: StepFlag = StepFlag(
    name: "join", value: .file("FILE"), summary: "add the columns of another table, or of another sheet",
    noun: "the join")
  package static let keysFlag: StepFlag = StepFlag(
    name: "on", value: .columns("KEY,..."), summary: "of --join: columns of both tables, or ours=theirs",
    noun: flag.noun, read: StepFlag.columns(in:))
  package static let keepFlag: StepFlag = StepFlag(
    name: "keep", value: .free("ROWS"), summary: "of --join: all (ours), matched, unmatched, or both (tables' rows)",
    noun: flag.noun,
    read: { text in
      guard Keep(rawValue: text) != nil else { throw Failure.expected("all, matched, unmatched or both", not: text) }
      return [text]
    })
  package static let manyFlag: StepFlag = StepFlag(
    name: "many", value: .none, summary: "of --join: a row may have several partners", noun: flag.noun)

  static let kind: StepKind = StepKind(
    flags: [flag, keysFlag, keepFlag, manyFlag], effect: .changesColumns, activity: "joining", standsAlone: true,
    searchWords: ["lookup", "vlookup", "xlookup", "merge", "match", "unmatched", "missing", "combine", "enrich"],
    examples: [
      StepExample(
        "a lookup", "--join", "cities.csv", "--on", "city", "--columns", "id,country",
        gives: "id,country", "1,Norway", "2,", "3,Norway", "4,Peru"),
      StepExample(
        "rows with no match", "--join", "cities.csv", "--on", "city", "--keep", "unmatched",
        gives: "id,city,item,qty,price", "2,Lagos,nut,10,0.5"),
    ],
    make: { arguments in
      let step = JoinStep(
        other: arguments.values(of: flag).last, keys: arguments.values(of: keysFlag),
        keep: arguments.values(of: keepFlag).last.flatMap(Keep.init),
        allowsMany: !arguments.values(of: manyFlag).isEmpty)
      return step.arguments.isEmpty ? [] : [step]
    })

  /// As it was typed. Nil where only the other flags were given.
  package let other: String?
  package let keys: [String]
  /// Nil is `all`.
  package let keep: Keep?
  package let allowsMany: Bool

  package var kind: StepKind {
    var kind = Self.kind
    if keep == .unmatched {
      kind.effect = .choosesRows
    } else if keep == .both || allowsMany {
      kind.effect = .makesTable
    }
    return kind
  }

  package var arguments: [Argument] {
    let named = [Argument](Self.flag, other.map { [$0] } ?? []) + [Argument](Self.keysFlag, keys)
    let kept = [Argument](Self.keepFlag, keep.map { [$0.rawValue] } ?? [])
    return named + kept + [Argument](Self.manyFlag, allowsMany ? [""] : [])
  }

  package var label: String {
    let verb = [Keep.matched: "matched in", .unmatched: "not in"][keep ?? .all] ?? "join"
    return "\(verb) \(Path.name(of: other ?? "").trimmingPrefix("#")) on \(keys.joined(separator: ", "))"
  }

  package var input: JoinedInput? { other.map(JoinedInput.init) }

  package func bind(to rows: StepResult, in context: StepContext) throws -> BoundStep {
    guard let input else {
      throw Failure("--\(arguments[0].flag) belongs to --join FILE, which has to stand next to it")
    }
    guard input != .awaited else {
      throw Failure("a saved view names no file, so give that of its join with --join FILE")
    }
    let names = try namesOfKeys(in: rows.table.schema)
    let ours = try names.map { try rows.table.schema.column(named: $0.ours) }
    return .makingTable {
      var join =
        try context.earlier?.join ?? open(input, for: rows, keys: Array(zip(ours, names.map(\.theirs))), in: context)
      var result = try join.result(of: rows, keeping: keep ?? .all, allowsMany: allowsMany, in: context)
      let theirs = join.partners.table
      result.notices = (theirs.schema.notices + theirs.extent.notices).map { $0.about(input.name) }
      return result
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }

  /// A name may have `=` in it.
  private func namesOfKeys(in schema: Schema) throws -> [(ours: String, theirs: String)] {
    try keys.flatMap { key in
      if (try? schema.column(named: key)) == nil, let (left, right) = ColumnName.sides(of: key) {
        return [(left, right)]
      }
      return try schema.columns(named: [key], isLenient: false).map { ColumnName.written(schema[$0].name) }.map {
        ($0, $0)
      }
    }
  }

  private func open(_ input: JoinedInput, for rows: StepResult, keys: [(ColumnID, String)], in context: StepContext)
    throws -> Join
  {
    let theirs = try context.files.table(of: input, context.work)
    func advice() throws -> String {
      let proposals = try KeyProposal.all(for: rows.table, and: theirs, preferring: keys.map(\.0), context.work)
      return proposals.first.map { "; try --on '\(Self.keys(of: $0, rows.table, theirs).joined(separator: ","))'" }
        ?? ""
    }
    guard !keys.isEmpty else { throw Failure("--join needs the keys by which rows match\(try advice())") }
    let pairs: [JoinKeys.Pair] = try keys.map { ours, name in
      do {
        return (ours, try theirs.schema.column(named: name))
      } catch {
        throw Failure("\(input.name) has no column named '\(ColumnName.unbracketed(name).abridged)'\(try advice())")
      }
    }
    return try Join(rows, with: theirs, on: pairs, context.work)
  }

  /// As `--on` takes them.
  package static func keys(of proposal: KeyProposal, _ ours: any Table, _ theirs: any Table) -> [String] {
    proposal.pairs.map { pair in
      [ours.schema[pair.ours].name, theirs.schema[pair.theirs].name].withoutRepeats().map(ColumnName.written)
        .joined(separator: "=")
    }
  }
}
