import SheetPlatform
import SheetSteps

/// The kinds of option that the table is written in.
extension Option {
  /// Each is made when it is used: making all the key paths would slow every start.
  typealias Field<Value> = WritableKeyPath<ViewOptions, Value> & Sendable

  /// An option that is no part of `ViewOptions`, and so is never reset or written back.
  static func commandLine(
    _ name: String, _ value: Value, _ summary: String,
    _ apply: @escaping @Sendable (inout Settings, String) throws -> Void
  ) -> Option {
    Option(name: name, value: value, summary: summary, apply: apply)
  }

  /// An option that says what to print. Two that differ are refused, but `--help` and `--version` win over any.
  static func action(
    _ name: String, _ value: Value, _ summary: String, _ read: @escaping @Sendable (String) throws -> Settings.Action
  ) -> Option {
    commandLine(name, value, summary) { settings, text in
      let action = try read(text)
      if settings.action == .help || settings.action == .version { return }
      if let earlier = settings.action, earlier != action {
        throw Failure("an earlier option already says what to print; give one")
      }
      settings.action = action
    }
  }

  /// A switch that sets `field` to `on`.
  static func toggle<State: Equatable & Sendable>(
    _ name: String, _ field: @autoclosure @escaping @Sendable () -> Field<State>, on: State, _ summary: String
  ) -> Option {
    Option(
      name: name, value: .none, summary: summary,
      apply: { settings, _ in settings.view[keyPath: field()] = on },
      reset: { view in view[keyPath: field()] = ViewOptions()[keyPath: field()] },
      spell: { view in view[keyPath: field()] == on ? [""] : [] })
  }

  /// An option with one value, where the last given wins.
  static func single<State: Sendable>(
    _ name: String, _ value: Value, _ field: @autoclosure @escaping @Sendable () -> Field<State?>, _ summary: String,
    read: @escaping @Sendable (String) throws -> State, write: @escaping @Sendable (State) -> String
  ) -> Option {
    Option(
      name: name, value: value, summary: summary,
      apply: { settings, text in settings.view[keyPath: field()] = try read(text) },
      reset: { view in view[keyPath: field()] = nil },
      spell: { view in
        guard let state = view[keyPath: field()] else { return [] }
        return [write(state)]
      })
  }

  /// Its value is kept as it was typed.
  static func text(
    _ name: String, _ value: Value, _ field: @autoclosure @escaping @Sendable () -> Field<String?>, _ summary: String
  ) -> Option {
    single(name, value, field(), summary, read: { $0 }, write: { $0 })
  }

  static func count(_ name: String, _ field: @autoclosure @escaping @Sendable () -> Field<Int?>, _ summary: String)
    -> Option
  {
    single(name, .free("N"), field(), summary, read: OptionParsing.count, write: { String($0) })
  }

  static func choice<State: CaseIterable & RawRepresentable<String> & Sendable>(
    _ name: String, _ field: @autoclosure @escaping @Sendable () -> Field<State?>, _ summary: String
  ) -> Option {
    single(
      name, .choice(State.allCases.map(\.rawValue)), field(), summary,
      read: { try OptionParsing.choice($0) }, write: { $0.rawValue })
  }

  /// An option that may be given again and again.
  static func repeated<Item: Sendable>(
    _ name: String, _ value: Value, _ field: @autoclosure @escaping @Sendable () -> Field<[Item]>, _ summary: String,
    read: @escaping @Sendable (String) throws -> Item, write: @escaping @Sendable (Item) -> String
  ) -> Option {
    Option(
      name: name, value: value, summary: summary,
      apply: { settings, text in settings.view[keyPath: field()].append(try read(text)) },
      reset: { view in view[keyPath: field()] = [] },
      spell: { view in view[keyPath: field()].map(write) })
  }

  /// Columns with commas between them. They replace an earlier list, unless it `adds`.
  static func columnList(
    _ name: String, _ field: @autoclosure @escaping @Sendable () -> Field<[String]>, adds: Bool = false,
    _ summary: String
  ) -> Option {
    Option(
      name: name, value: .columns("COLUMN,..."), summary: summary,
      apply: { settings, text in
        let kept = adds ? settings.view[keyPath: field()] : []
        settings.view[keyPath: field()] = try kept + StepFlag.columns(in: text)
      },
      reset: { view in view[keyPath: field()] = [] },
      spell: { view in OptionWriting.list(view[keyPath: field()]) })
  }
}
