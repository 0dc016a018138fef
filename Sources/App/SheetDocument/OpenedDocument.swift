import SheetBase
import SheetOptions
import SheetPlatform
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
    self.settings = settings
    // A file's sample is never long in coming, even through a decoder.
    let deadline = paths.allSatisfy(Self.isFile) ? nil : patience.map { Machine.now + $0 }
    var options = settings.view
    // These may name what the input lacks, so they are tried once it is open.
    let stored = settings.stored?.reading
    options.reading.types.removeAll { stored?.types.contains($0) ?? false }
    guard !options.gathersFiles else {
      document = try Document(gathering: paths, options: options, work, deadline: deadline)
      return
    }
    let storedSheet = options.reading.sheet == stored?.sheet ? options.reading.sheet.take() : nil
    let first = try Document(path: paths[0], options: options, work, deadline: deadline)
    guard let storedSheet else {
      document = first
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

  private static func isFile(_ path: String) -> Bool {
    let stamp = path == Document.standardInputPath ? FileStamp(.standardInput) : FileStamp(path: path)
    return stamp?.isRegular ?? true
  }
}
