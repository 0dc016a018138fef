import SheetBase
import SheetExport
import SheetOptions
import SheetPlatform
import SheetSteps
import SheetWork

/// A document that has just been opened, and all that has been asked of it.
package struct OpenedDocument: Sendable {
  @Indirect package private(set) var document: Document
  @Indirect package private(set) var settings: Settings

  package init(_ document: Document, settings: Settings) {
    self.document = document
    self.settings = settings
  }

  /// `paths` are one file, or all those that the view gathers. A slow pipe is waited for `patience` seconds.
  package init(_ paths: [String], settings: Settings, _ work: WorkHandle, patience: Double? = nil) throws {
    try self.init(reading: paths, settings: settings, work, patience: settings.tidiedStage == nil ? patience : nil)
    if settings.tidiedStage != nil { try tidy(work) }
  }

  /// Within an initializer, assigning to a wrapped property a second time would leak the first value.
  private mutating func tidy(_ work: WorkHandle) throws {
    try settings.spellOutTidying(of: document, work)
    document = try document.updated(for: settings.view, work)
  }

  private init(reading paths: [String], settings: Settings, _ work: WorkHandle, patience: Double?) throws {
    self.settings = settings
    // A file's sample is never long in coming, even through a decoder.
    let deadline = paths.allSatisfy(Self.isFile) ? nil : patience.map { Machine.now + $0 }
    var options = settings.view
    // These may name what the input lacks, so they are tried once it is open.
    let stored = settings.stored?.reading
    options.reading.types.removeAll { stored?.types.contains($0) ?? false }
    guard !options.gathersFiles else {
      document = try Document(gathering: paths, options: options, work, deadline: deadline)
      try passOverCover(read: options, work)
      return
    }
    let storedSheet = options.reading.sheet == stored?.sheet ? options.reading.sheet.take() : nil
    let mayPostpone = patience != nil && storedSheet == nil && !settings.asksAboutRecords && Self.isLarge(paths[0])
    let opening = mayPostpone ? WorkHandle(signal: work.signal, isBeforeScreen: true) : work
    let first = try Document(path: paths[0], options: options, opening, deadline: deadline)
    guard let storedSheet else {
      document = first
      try passOverCover(read: options, work)
      return
    }
    options.reading.sheet = storedSheet
    switch Result(catching: { try first.updated(for: options, work, deadline: deadline) }) {
    case .success(let chosen):
      document = chosen
    case .failure(let error):
      document = first
      self.settings.view.reading.sheet = nil
      let notice = Notice("the saved sheet is not applied: \(error)")
      self.settings.notices.append(notice)
      if storedSheet != settings.defaults.reading.sheet { self.settings.faultsOfView.append(notice) }
    }
  }

  /// A question is about the data, wherever the workbook opens.
  private mutating func passOverCover(read options: ViewOptions, _ work: WorkHandle) throws {
    guard settings.asksAboutRecords, let file = document.parts.first, let name = try file.opened.sheetBehindCover(work)
    else { return }
    var chosen = options
    chosen.reading.sheet = name
    document = try document.updated(for: chosen, work)
    settings.view.reading.sheet = name
    let summary = "the first sheet is only a cover, so this is '\(name.abridged)'"
    settings.notices.append(Notice.routine(summary, remedy: "--sheet chooses another"))
  }

  /// Whether computing its formulas might take long enough to want the screen's progress.
  private static func isLarge(_ path: String) -> Bool { FileStamp(path: path)?.size ?? 0 > 256 << 10 }

  private static func isFile(_ path: String) -> Bool { Document.stamp(ofPath: path)?.isRegular ?? true }
}

extension Settings {
  fileprivate var asksAboutRecords: Bool {
    if case .frequency = action { return true }
    let hasSteps =
      view.diff == nil && view.steps.steps.first?.kind.seesEveryRow == false
    return hasSteps || tidiedStage != nil || [.count, .statistics].contains(action) || format?.hasOnlyRecords == true
  }
}
