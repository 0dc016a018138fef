import SheetBase
import SheetPlatform

/// What there is to say of many files, in a few lines: each thing once, with the first file that it is true of.
struct Remarks: Sendable {
  private struct Remark {
    let notice: Notice
    /// Never empty.
    var paths: [String]
  }

  private static let mostKept: Int = 12

  private var kept: [Remark] = []
  private var unkept: Int = 0
  private var damage: (failure: Failure, path: String)?
  private var otherDamagedFiles: Int = 0

  /// One that `changesRows` is kept however many there are, so it must be one of a few wordings.
  mutating func add(_ notice: Notice, about path: String, changesRows: Bool = false) {
    if let index = kept.firstIndex(where: { $0.notice == notice }) {
      kept[index].paths.append(path)
    } else if changesRows || kept.count < Self.mostKept {
      kept.append(Remark(notice: notice, paths: [path]))
    } else {
      unkept += 1
    }
  }

  /// For one that was added, and is out of date.
  mutating func withdraw(_ notice: Notice, about path: String) {
    guard let index = kept.firstIndex(where: { $0.notice == notice }), let place = kept[index].paths.lastIndex(of: path)
    else {
      unkept -= 1
      return
    }
    kept[index].paths.remove(at: place)
    if kept[index].paths.isEmpty { kept.remove(at: index) }
  }

  mutating func leaveOut(_ path: String, because reason: String) {
    add(Notice("left out: \(reason)"), about: path, changesRows: true)
  }

  /// The file could not be read to its end.
  mutating func add(_ failure: Failure, about path: String) {
    guard damage != nil else {
      damage = (failure, path)
      return
    }
    otherDamagedFiles += 1
    add(Notice(failure.description), about: path)
  }

  var notices: [Notice] {
    let named = kept.map { remark in
      let others = remark.paths.count == 1 ? "" : " and \((remark.paths.count - 1).grouped) more"
      return remark.notice.about(remark.paths[0] + others)
    }
    guard unkept > 0 else { return named }
    return named + [Notice("\(unkept.counted("more notice")) of single files", remedy: "open a file to see its own")]
  }

  var failure: Failure? {
    guard let damage else { return nil }
    let others = otherDamagedFiles == 0 ? "" : "; \(otherDamagedFiles.counted("more file")) could not be read either"
    return Failure("\(damage.path): \(damage.failure)\(others)")
  }
}
