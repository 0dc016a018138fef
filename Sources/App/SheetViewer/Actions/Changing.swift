import SheetOptions
import SheetPlatform

/// From changed options to a new view: at once where that is cheap, and as a job where it is not.
extension Viewer {
  /// A change that `u` undoes.
  func change(_ edit: (inout ViewOptions) throws -> Void) throws {
    let (sheet, before) = (sheet, sheet.options)
    var options = before
    try edit(&options)
    guard options != before else { return }
    try rebuild(sheet, for: options)
    sheet.undoStack.append(before)
    sheet.redoStack = []
  }

  func retrace(
    from source: ReferenceWritableKeyPath<Sheet, [ViewOptions]>,
    to target: ReferenceWritableKeyPath<Sheet, [ViewOptions]>, _ nothing: String
  ) throws {
    let (sheet, current) = (sheet, sheet.options)
    guard var options = sheet[keyPath: source].popLast() else { return say(nothing) }
    options.find = current.find
    try rebuild(sheet, for: options)
    sheet[keyPath: target].append(current)
  }

  func rebuild(_ sheet: Sheet, for options: ViewOptions, reloads: Bool = false) throws {
    let base = sheet.fallback?.view ?? sheet.view
    let isSameDocument = base.document.suits(options)
    // Whatever can be refused without reading is refused now, while the prompt is still open.
    let checked = try SheetView(
      sheet.view.answer, options: options, after: sheet.view, isLenient: !isSameDocument || reloads)
    if isSameDocument, !base.schema.isProvisional, !base.schema.columns.isEmpty {
      // Only what is new is checked, since a live file may have lost a column that an older part names.
      var added = options.query
      added.filters.removeAll {
        options.query.matching == base.answer.query.matching && base.answer.query.filters.contains($0)
      }
      added.sort.removeAll(where: base.answer.query.sort.contains)
      if added.group == base.answer.query.group { added.group = nil }
      try added.check(against: base.table)
    }
    let asksSame = { (other: ViewOptions) in
      (other.query, other.reading, other.diff, other.key, other.liveness) == (
        options.query, options.reading, options.diff, options.key, options.liveness
      )
    }
    if !reloads, jobs.isRunning(.view, for: sheet), asksSame(sheet.options) {
      if sheet.wanted == nil { sheet.show(checked) } else { sheet.wanted = options }
      return
    }
    if !reloads, base.answer.suits(options) {
      jobs.stop { $0 == .view && $1 === sheet }
      (sheet.wanted, sheet.fallback) = (nil, nil)
      return sheet.show(base === sheet.view ? checked : try SheetView(base.answer, options: options, after: base))
    }
    let isNewOrder = options.query.isOrdered && options.query.filters == base.answer.query.filters
    let label =
      !isSameDocument || reloads
      ? (options.diff == nil ? "reading" : "comparing") : isNewOrder ? "sorting" : "filtering"
    jobs.stop { ($0 == .refresh || $0 == .move) && $1 === sheet }
    sheet.wanted = options
    startAnswer(.view, for: sheet, label: label, from: base.answer, reloads: reloads)
  }

  /// Makes the answer that the sheet's options ask for, and shows it.
  func startAnswer(
    _ kind: Jobs.Kind, for sheet: Sheet, label: String?, from base: Answer, reloads: Bool, then: (() -> Void)? = nil
  ) {
    let (options, isPatient) = (sheet.options, !isInteractive || reloads)
    let show = { [unowned self] (answer: Answer) in
      let isLenient = kind == .refresh || answer.document.table !== base.document.table && !self.isStarting
      sheet.show(try SheetView(answer, options: sheet.options, after: sheet.view, isLenient: isLenient))
      sheet.wanted = nil
    }
    jobs.start(kind, for: sheet, label: label) { work, early in
      try base.updated(for: options, reloads: reloads, work, deadline: isPatient ? nil : Machine.now, early: early)
    } early: { [unowned self] (partial: Answer) in
      guard isInteractive, !reloads else { return }
      if kind == .view { sheet.fallback = sheet.fallback ?? (sheet.view, sheet.cursor, sheet.scroll) }
      attempt { try show(partial) }
    } done: { [unowned self] result in
      do {
        try show(result.get())
        sheet.fallback = nil
        then?()
      } catch {
        if kind == .view { abandonChange(of: sheet) } else { sheet.live.warning = "not up to date: \(error)" }
        report(error)
      }
    }
  }

  /// Stops what the user is waiting for, and returns whether there was any.
  func stopWork() -> Bool {
    guard jobs.isBusy else { return false }
    for sheet in tabs.flatMap(\.stack) {
      if jobs.isRunning(.view, for: sheet) { abandonChange(of: sheet) }
      if jobs.isRunning(.move, for: sheet) { sheet.keepsToEnd = false }
    }
    jobs.stop { kind, _ in kind != .refresh && kind != .figures }
    (script, isStarting) = ([], false)
    say("stopped")
    return true
  }

  private func abandonChange(of sheet: Sheet) {
    if let (view, cursor, scroll) = sheet.fallback.take() {
      view.refresh()
      sheet.show(view)
      (sheet.cursor, sheet.scroll) = (cursor, scroll)
      sheet.clampCursor()
    }
    sheet.wanted = nil
    if sheet.undoStack.last == sheet.view.options { sheet.undoStack.removeLast() }
  }

  /// Opens whatever hides `position`.
  func unfold(position: Int) throws {
    let view = sheet.view
    guard position < view.positionCount else { return }
    var options = sheet.options
    switch view.line(view.place(ofPosition: position)) {
    case .body(.unchanged(let run)): options.openedRuns.insert(view.projection.rowIndex(at: run.lowerBound))
    case .body(.header(let section)):
      options.foldExceptions.formSymmetricDifference(view.projection.sections.map { [$0.identities[section]] } ?? [])
    default: return
    }
    try rebuild(sheet, for: options)
    if sheet.view !== view { try unfold(position: position) }
  }
}
