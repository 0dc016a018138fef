import CReadStat
import SheetBase
import SheetColumns
import SheetPlatform
import SheetTable
import SheetWork

/// What a file says of its variables. Stata has the labels of values after the rows, so all this is read first.
struct Codebook: Sendable {
  struct Variable: Sendable {
    var field: ColumnField
    var timeScale: TimeScale?
    /// By the codes as they are spelled. Empty where the codes are shown.
    var labels: [String: String] = [:]
  }

  private(set) var variables: [Variable] = []
  private(set) var facts: [Fact] = []
  /// Nil where the file does not say.
  private(set) var rowCount: Int?

  init(by parser: Parser, showsLabels: Bool, _ work: WorkHandle) throws {
    let functions = parser.functions
    var (variables, sets) = ([Variable](), [String?]())
    var missing: [readstat_variable_t] = []
    var labels: [String: [(value: readstat_value_t, code: String, label: String)]] = [:]
    var (title, rowCount): (String?, Int) = (nil, -1)
    let handlers = Parser.Handlers()
    handlers.metadata = {
      (title, rowCount) = (
        Parser.text(functions.readstat_get_file_label($0)), Int(functions.readstat_get_row_count($0))
      )
    }
    handlers.variable = { stated, set in
      try work.check()
      guard let stated, variables.count < Limit.columns else { throw Limit.tooManyColumns(row: 1) }
      variables.append(Self.variable(stated, by: parser))
      sets.append(set)
      missing.append(stated.pointee)
    }
    handlers.label = { set, value, label in
      if functions.readstat_value_is_tagged_missing(value) == 0 {
        labels[set, default: []].append((value, parser.spelling(of: value), label))
      }
    }
    try parser.run(handlers)
    facts = [Fact("file", "program", parser.kind.program)] + [title].compactMap { $0.map { Fact("file", "label", $0) } }
    for index in variables.indices {
      let (field, own) = (variables[index].field, sets[index].flatMap { labels[$0] } ?? [])
      guard !own.isEmpty else { continue }
      facts.append(Fact("codes", field.name, own.map { "\($0.code) \($0.label)" }.joined(separator: ", ")))
      // An age stays a number though its code for no answer has a label. The text of a value is gone by now.
      let namesOnlyMissing =
        field.kind != .text
        && own.allSatisfy {
          functions.readstat_value_type($0.value) != READSTAT_TYPE_STRING
            && functions.readstat_value_is_defined_missing($0.value, &missing[index]) != 0
        }
      guard showsLabels, !namesOnlyMissing, variables[index].timeScale == nil else { continue }
      variables[index].labels = Dictionary(own.map { ($0.code, $0.label) }) { first, _ in first }
      variables[index].field = ColumnField(field.name, .text)
      variables[index].field.metadata = field.metadata
    }
    self.variables = variables
    self.rowCount = rowCount >= 0 ? rowCount : nil
  }

  private static func variable(_ stated: Parser.Variable, by parser: Parser) -> Variable {
    let functions = parser.functions
    let type = functions.readstat_variable_get_type(stated)
    let isText = type == READSTAT_TYPE_STRING || type == READSTAT_TYPE_STRING_REF
    let scale =
      isText
      ? nil : TimeScale(format: Parser.text(functions.readstat_variable_get_format(stated)) ?? "", in: parser.kind)
    let isWhole = [READSTAT_TYPE_INT8, READSTAT_TYPE_INT16, READSTAT_TYPE_INT32].contains(type)
    let kind = scale?.kind ?? (isText ? .text : isWhole ? .integer : .float)
    var field = ColumnField(Parser.text(functions.readstat_variable_get_name(stated)) ?? "", kind)
    field.metadata = scale?.metadata ?? [:]
    field.metadata["label"] = Parser.text(functions.readstat_variable_get_label(stated))
    return Variable(field: field, timeScale: scale)
  }
}

extension Parser {
  /// A float of four bytes is taken for the decimal that it was typed as.
  func number(of value: readstat_value_t) -> Double {
    guard functions.readstat_value_type(value) == READSTAT_TYPE_FLOAT else {
      return functions.readstat_double_value(value)
    }
    let single = functions.readstat_float_value(value)
    return single == single.rounded() ? Double(single) : Double(single.description) ?? .nan
  }

  func spelling(of value: readstat_value_t) -> String {
    guard functions.readstat_value_type(value) != READSTAT_TYPE_STRING else {
      return Self.text(functions.readstat_string_value(value)) ?? ""
    }
    let number = number(of: value)
    return Int(exactly: number).map(String.init) ?? number.description
  }
}
