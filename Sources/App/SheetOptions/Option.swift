/// One option: how it is read from a flag or a `:` command, written back, explained and completed.
package struct Option: Sendable {
  /// What may be typed as its value.
  package enum Value: Equatable, Sendable {
    case none
    case free(String)
    case choice([String])
    case columns(String)
    case file(String)
  }

  package let name: String
  package var short: Character?
  package let value: Value
  /// Whether the value may be left out, and so has to follow `=`.
  package var isValueOptional: Bool = false
  package let summary: String
  package let apply: @Sendable (inout Settings, String) throws -> Void
  /// What the bare `:` command does to a view that has the option. Nil for options that do not shape a view.
  package var reset: (@Sendable (inout ViewOptions) -> Void)?
  /// The values that give a view's state: none if it is the default, and an empty one for a switch that is on.
  package var spell: @Sendable (ViewOptions) -> [String] = { _ in [] }

  package var placeholder: String {
    switch value {
    case .none: ""
    case .choice(let choices): choices.joined(separator: "|")
    case .free(let name), .columns(let name), .file(let name): name
    }
  }

  func with(short: Character) -> Option {
    var option = self
    option.short = short
    return option
  }

  func withOptionalValue() -> Option {
    var option = self
    option.isValueOptional = true
    return option
  }
}

extension Option {
  typealias Field<Value> = WritableKeyPath<ViewOptions, Value> & Sendable

  /// An option that only a command line has.
  static func run(
    _ name: String, _ value: Value = .none, _ summary: String,
    _ apply: @escaping @Sendable (inout Settings, String) throws -> Void
  ) -> Option {
    Option(name: name, value: value, summary: summary, apply: apply)
  }

  /// A switch that sets `field` to `on`.
  static func toggle<State: Equatable & Sendable>(_ name: String, _ field: Field<State>, on: State, _ summary: String)
    -> Option
  {
    Option(
      name: name, value: .none, summary: summary, apply: { settings, _ in settings.view[keyPath: field] = on },
      reset: { $0[keyPath: field] = ViewOptions()[keyPath: field] }, spell: { $0[keyPath: field] == on ? [""] : [] })
  }

  /// An option with one value, where the last given wins.
  static func single<State: Sendable>(
    _ name: String, _ value: Value, _ field: Field<State?>, _ summary: String,
    read: @escaping @Sendable (String) throws -> State, write: @escaping @Sendable (State) -> String = { "\($0)" }
  ) -> Option {
    Option(
      name: name, value: value, summary: summary, apply: { $0.view[keyPath: field] = try read($1) },
      reset: { $0[keyPath: field] = nil }, spell: { $0[keyPath: field].map { [write($0)] } ?? [] })
  }

  static func count(_ name: String, _ field: Field<Int?>, _ summary: String) -> Option {
    single(name, .free("N"), field, summary, read: { try Values.integer($0, in: 0...1 << 40) })
  }

  static func choice<State: CaseIterable & RawRepresentable<String> & Sendable>(
    _ name: String, _ field: Field<State?>, _ summary: String
  ) -> Option {
    single(
      name, .choice(State.allCases.map(\.rawValue)), field, summary, read: { try Values.choice($0) },
      write: { $0.rawValue })
  }

  /// An option that may be given again and again.
  static func repeated<Item: Sendable>(
    _ name: String, _ value: Value, _ field: Field<[Item]>, _ summary: String,
    read: @escaping @Sendable (String) throws -> Item, write: @escaping @Sendable (Item) -> String?
  ) -> Option {
    Option(
      name: name, value: value, summary: summary, apply: { $0.view[keyPath: field].append(try read($1)) },
      reset: { $0[keyPath: field].removeAll { write($0) != nil } }, spell: { $0[keyPath: field].compactMap(write) })
  }

  /// Columns with commas between them. They replace an earlier list, unless it `adds`.
  static func columnList(_ name: String, _ field: Field<[String]>, adds: Bool = false, _ summary: String) -> Option {
    Option(
      name: name, value: .columns("COLUMN,..."), summary: summary,
      apply: { $0.view[keyPath: field] = (adds ? $0.view[keyPath: field] : []) + (try Values.columns($1)) },
      reset: { $0[keyPath: field] = [] },
      spell: { $0[keyPath: field].isEmpty ? [] : [$0[keyPath: field].joined(separator: ",")] })
  }
}
