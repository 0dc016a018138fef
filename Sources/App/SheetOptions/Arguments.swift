import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable

extension Settings {
  /// From the arguments after the program's name, which overrule what files have put in `base`.
  package init(arguments: [String], over base: Settings = Settings()) throws {
    self = base
    stored = base.view == ViewOptions() ? nil : base.view
    // Only two flags can contradict each other, so these are joined to the files' afterwards.
    view.liveness = nil
    view.merges = []
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      if argument == "--" {
        files += rest
        break
      }
      let isFlag = argument.utf8.first == UInt8(ascii: "-") && argument != "-"
      if isFlag {
        let flag = try Flag.parse(argument)
        let value = try Self.takeValue(of: flag, from: &rest)
        try apply(flag, value: value)
      } else {
        files.append(argument)
      }
    }
    // Merges that overlap in part are refused before any file is read.
    let flagged = try MergeIndex(view.merges)
    view.merges = base.view.merges.filter { flagged.crossing($0).isEmpty } + view.merges
    view.liveness = view.liveness ?? base.view.liveness
    overruleAdditions(of: base.view.steps)
  }

  /// One of the same name takes the earlier one's place, since later columns may use it.
  private mutating func overruleAdditions(of stored: StepList) {
    let count = stored.last[AddStep.flag].count
    guard count > 0 else { return }
    let all = view.steps.stages[stored.lastIndex].steps.flatMap { ($0 as? AddStep)?.definitions ?? [] }
    let (earlier, later) = (all.prefix(count), all.dropFirst(count))
    let kept = earlier.map { old in later.first { $0.name == old.name } ?? old }
    let added = later.filter { new in !earlier.contains { $0.name == new.name } }
    view.steps.stages[stored.lastIndex][AddStep.flag] = (kept + added).map(\.description)
  }

  /// A line of a file. There a switch is turned on, or `off`, and not flipped. Any other option alone is reset.
  package mutating func apply(_ line: CommandText, as option: Option) throws {
    let isSwitch = option.value == .none
    let command = line.withoutComment(takesValue: !isSwitch)
    let isReset = isSwitch ? command.value == Option.off : !command.hasValue && !option.isValueOptional
    if isReset, let reset = option.reset { return reset(&view) }
    guard !isSwitch || !command.hasValue else { throw Failure("\(option.name) takes no value") }
    var next = self
    do { try option.apply(&next, command.value) } catch { throw Failure("\(option.name): \(error)") }
    if next.view.merges != view.merges { _ = try MergeIndex(next.view.merges) }
    self = next
  }

  /// Empty where the flag has none.
  private static func takeValue(of flag: Flag, from rest: inout ArraySlice<String>) throws -> String {
    if flag.option.value == .none {
      guard let moreLetters = flag.attached else { return "" }
      guard !flag.isLong else { throw Failure("\(flag.spelling) takes no value") }
      // Short flags may be run together, as in `-ti`.
      rest.insert("-" + moreLetters, at: rest.startIndex)
      return ""
    }
    if let attached = flag.attached { return attached }
    if flag.option.isValueOptional { return "" }
    guard let next = rest.popFirst() else {
      throw Failure("\(flag.spelling) needs a value: \(flag.option.placeholder)")
    }
    return next
  }

  private mutating func apply(_ flag: Flag, value: String) throws {
    let earlierLiveness = view.liveness
    do {
      try flag.option.apply(&self, value)
    } catch {
      throw Failure("\(flag.spelling): \(error)")
    }
    if let earlierLiveness, earlierLiveness != view.liveness {
      throw Failure("--watch and --follow do not go together")
    }
  }
}
