import SheetTable

/// A parsed formula. Its references are those of the cell A1, so that it serves each cell that has a copy of it.
package final class Formula: Sendable {
  indirect enum Term: Sendable {
    case constant(FormulaValue)
    case list([[FormulaValue]])
    /// An argument that is left out.
    case omitted
    /// Nil stands for the formula's own sheet.
    case cells(sheets: ClosedRange<Int>?, CellReference, CellReference)
    /// In lower case.
    case name(String, sheet: Int?)
    case table(TableReference)
    case negation(Term)
    /// Operators of one precedence are a list, so that a long sum makes no deep tree.
    case chain(Term, [(sign: Operator, operand: Term)])
    case span(Term, Term)
    case intersection(Term, Term)
    case union([Term])
    case call(Function, [Term])
    /// With its cause, as in "calls FOO".
    case unknown(String)

    var parts: [Term] {
      switch self {
      case .constant, .list, .omitted, .cells, .name, .table, .unknown: []
      case .negation(let term): [term]
      case .chain(let first, let rest): [first] + rest.map(\.operand)
      case .span(let first, let last), .intersection(let first, let last): [first, last]
      case .union(let terms), .call(_, let terms): terms
      }
    }

    func contains(where holds: (Term) -> Bool) -> Bool { holds(self) || parts.contains { $0.contains(where: holds) } }
  }

  let source: SharedFormula
  let term: Term
  /// The references and names that it spells, each with its place among the bytes of the text as that is shown.
  let spelled: [(bytes: Range<Int>, term: Term)]
  /// The names of the functions that it calls.
  let calls: Set<String>

  /// Any text is taken. What cannot be read gives `#UNKNOWN!`.
  package init(_ text: FormulaText, in origin: Address, definitions: Definitions) {
    var parser = FormulaParser(text, origin: origin, definitions: definitions)
    source = SharedFormula(text, in: origin)
    term = parser.whole()
    spelled = parser.spelled
    calls = parser.calls
  }

  /// Whether its result changes by itself.
  var isVolatile: Bool { !calls.isDisjoint(with: ["NOW", "TODAY"]) }

  /// Whether its text does not tell what it reads. A data table runs the whole model.
  var isOpaque: Bool {
    if case .unknown(FormulaParser.unreadable) = term { true } else { calls.contains("TABLE") }
  }

  /// Whether all that it and its names need is known, and lies in that sheet.
  package func keeps(to sheet: Int, definitions: Definitions) -> Bool {
    var seen: Set<ScopedName> = []
    var open = [term]
    while let term = open.popLast() {
      open += term.parts
      switch term {
      case .unknown, .table: return false
      case .cells(let sheets?, _, _) where sheets != sheet...sheet: return false
      case .name(let name, let scope) where seen.insert(ScopedName(name: name, sheet: scope)).inserted:
        guard let meaning = definitions.formula(named: name, in: scope ?? sheet) else { return false }
        open.append(meaning.term)
      default: break
      }
    }
    return true
  }
}

extension Formula {
  /// `Jan!Rate` and `Feb!Rate` are two names.
  struct ScopedName: Hashable {
    let name: String
    let sheet: Int?
  }
}
