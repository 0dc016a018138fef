import SheetPlatform
import SheetTable

extension Settings {
  /// From the arguments after the program's name.
  package init(arguments: [String]) throws {
    self.init()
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
    _ = try MergeIndex(view.merges)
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

extension ViewOptions {
  /// The arguments that give this view again.
  package var arguments: [String] {
    var arguments: [String] = []
    for option in Option.all {
      for value in option.spell(self) {
        arguments.append(option.longFlag)
        if option.value != .none { arguments.append(value) }
      }
    }
    return arguments
  }
}
