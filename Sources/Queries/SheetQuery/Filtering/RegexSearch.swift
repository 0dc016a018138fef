import CPcre2
import SheetBase
import SheetPlatform
import SheetText
import SheetWork

/// Runs a regular expression on one thread, and gives up soon after that thread's work is stopped.
///
/// PCRE2 can be interrupted only from a callout, and callouts are slow. So a search runs without them first, under
/// limits that keep it short, and again with them if it needs more.
final class RegexSearch {
  private static var firstStackBytes: Int { 32 << 10 }
  private static var mostStackBytes: Int { 16 << 20 }
  /// Stops a pattern that backtracks without end. PCRE2 counts afresh at each place where a match might start.
  private static var mostSteps: UInt32 { 2_000_000 }
  private static var mostQuickSteps: UInt32 { 1000 }
  private static var longestQuickText: Int { 2048 }
  /// Effort is counted in bytes of quick search. Asking whether to stop takes a lock, so it is done only now and then.
  private static var effortBetweenChecks: Int { 8192 }
  private static var effortOfCallout: Int { 64 }

  private let pattern: TextPattern
  private let code: OpaquePointer
  /// With room for the match and its first group.
  private let data: OpaquePointer?
  private var groupCount: UInt32 = 0
  private let quickContext: OpaquePointer?
  private let patientContext: OpaquePointer?
  private let stack: OpaquePointer?
  /// Compiled at the first search that needs it.
  private var codeWithCallouts: OpaquePointer?
  private var effort: Int = 0

  /// Nil for plain text.
  init?(_ pattern: TextPattern) {
    guard let code = pattern.code else { return nil }
    self.pattern = pattern
    self.code = code
    // Only now, since `deinit` does not run for an initializer that has failed.
    data = pcre2_match_data_create_8(2, nil)
    quickContext = pcre2_match_context_create_8(nil)
    patientContext = pcre2_match_context_create_8(nil)
    stack = pcre2_jit_stack_create_8(Self.firstStackBytes, Self.mostStackBytes, nil)
    pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_CAPTURECOUNT), &groupCount)
    for context in [quickContext, patientContext] {
      pcre2_jit_stack_assign_8(context, nil, UnsafeMutableRawPointer(stack))
    }
    pcre2_set_match_limit_8(quickContext, Self.mostQuickSteps)
    pcre2_set_match_limit_8(patientContext, Self.mostSteps)
    pcre2_set_callout_8(
      patientContext,
      { _, pointer in
        guard let pointer else { return 0 }
        let search = Unmanaged<RegexSearch>.fromOpaque(pointer).takeUnretainedValue()
        return search.isStopped(after: RegexSearch.effortOfCallout) ? PCRE2_ERROR_CALLOUT : 0
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    pcre2_match_data_free_8(data)
    pcre2_match_context_free_8(quickContext)
    pcre2_match_context_free_8(patientContext)
    pcre2_jit_stack_free_8(stack)
    pcre2_code_free_8(codeWithCallouts)
  }

  func firstMatch(in text: Bytes, from start: Int) throws -> Range<Int>? {
    if isStopped(after: text.count) { throw WorkHandle.Stopped() }
    let result = match(text, from: start)
    guard result != PCRE2_ERROR_NOMATCH else { return nil }
    guard result != PCRE2_ERROR_CALLOUT else { throw WorkHandle.Stopped() }
    guard result >= 0, let ends = pcre2_get_ovector_pointer_8(data) else {
      let cause = TextPattern.message(for: result)
      throw Failure("the pattern '\(pattern.text.abridged)' failed on one cell (\(cause)); make it simpler")
    }
    return min(ends[0], ends[1])..<ends[1]
  }

  /// What the first group matches, or the whole pattern if it has none. Nil too where that group takes no part.
  func firstCapture(in text: Bytes) throws -> Range<Int>? {
    guard let whole = try firstMatch(in: text, from: 0) else { return nil }
    guard groupCount > 0, let ends = pcre2_get_ovector_pointer_8(data) else { return whole }
    let group = ends + 2
    // A group that is not set has all bits set.
    return group[0] >= 0 ? min(group[0], group[1])..<group[1] : nil
  }

  /// Returns what `pcre2_match` does.
  private func match(_ text: Bytes, from start: Int) -> Int32 {
    // An empty cell may have no address, which PCRE2 refuses.
    let empty: StaticString = ""
    let subject = text.baseAddress ?? empty.utf8Start
    if text.count <= Self.longestQuickText {
      let result = pcre2_match_8(code, subject, text.count, start, 0, data, quickContext)
      guard result == PCRE2_ERROR_MATCHLIMIT else { return result }
    }
    if codeWithCallouts == nil { codeWithCallouts = compileWithCallouts() }
    return pcre2_match_8(codeWithCallouts, subject, text.count, start, 0, data, patientContext)
  }

  private func isStopped(after moreEffort: Int) -> Bool {
    effort += moreEffort
    guard effort >= Self.effortBetweenChecks else { return false }
    effort = 0
    return Threads.isCurrentWorkStopped
  }

  /// A pattern that they would make too large goes without.
  private func compileWithCallouts() -> OpaquePointer? {
    var flags: UInt32 = 0
    pcre2_pattern_info_8(code, UInt32(PCRE2_INFO_ARGOPTIONS), &flags)
    // The dots keep outer spaces from being trimmed.
    let source = Array(("." + pattern.text + ".").canonical.utf8.dropFirst().dropLast())
    var error: Int32 = 0
    var offset = 0
    let withCallouts = pcre2_compile_8(source + [0], source.count, flags | PCRE2_AUTO_CALLOUT, &error, &offset, nil)
    let compiled = withCallouts ?? pcre2_code_copy_8(code)
    pcre2_jit_compile_8(compiled, UInt32(PCRE2_JIT_COMPLETE))
    return compiled
  }
}
