import SheetBase
import SheetDocument
import SheetOptions
import SheetPlatform
import SheetStore
import SheetViewer
import SheetWork

/// All that a run is asked for. Each layer overrules the one before: settings, the last view, a saved view, the flags.
package struct Request {
  /// The files of one table, and what is asked of it.
  package struct Part {
    let paths: [String]
    package var settings: Settings

    package func open(signal: ProgressSignal, patience: Double? = nil) throws -> OpenedDocument {
      try OpenedDocument(paths, settings: settings, WorkHandle(signal: signal), patience: patience)
    }
  }

  /// Nil where no file of settings is read.
  package let configuration: Configuration?
  /// At least one.
  package let parts: [Part]

  package init(arguments: [String], folders: UserFolders, isForScreen: Bool) throws {
    let given = try Settings(arguments: arguments)
    let files = given.files.isEmpty ? [Document.standardInputPath] : given.files
    guard files.count(where: { $0 == Document.standardInputPath }) <= 1 else {
      throw Failure("standard input can be read only once")
    }
    let configuration = try Configuration(given.configuration, in: folders, isForScreen: isForScreen)
    let savedView = try given.viewFile.map(SavedView.init(path:))

    func part(for paths: [String]) throws -> Part {
      var base = configuration?.defaults ?? Settings()
      base.defaults = base.view
      if given.resumes { Self.applyLastView(of: paths, in: folders, to: &base) }
      savedView?.apply(to: &base)
      var settings = try Settings(arguments: arguments, over: base)
      settings.files = files
      return Part(paths: paths, settings: settings)
    }
    let whole = try part(for: files)
    self.configuration = configuration
    guard files.count > 1, !whole.settings.view.gathersFiles else {
      parts = [whole]
      return
    }
    // Only a last view differs from file to file.
    parts = try files.map { given.resumes ? try part(for: [$0]) : Part(paths: [$0], settings: whole.settings) }
  }

  /// Those of the first table. All but the view are the same for each.
  var settings: Settings { parts[0].settings }

  /// For a viewer, which needs the columns that its layout names.
  package func openAll(signal: ProgressSignal, patience: Double? = nil) throws -> [OpenedDocument] {
    try parts.map { part in
      let opened = try part.open(signal: signal, patience: patience)
      try opened.document.readOn(toColumnsOf: opened.settings, WorkHandle(signal: signal))
      return opened
    }
  }

  private static func applyLastView(of paths: [String], in folders: UserFolders, to settings: inout Settings) {
    guard let view = LastViews(in: folders)?.view(of: paths) else {
      return settings.notices.append(Notice("no last view is kept of this input"))
    }
    view.apply(to: &settings)
  }
}
