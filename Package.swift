// swift-tools-version: 6.2
import PackageDescription

/// Checks for overlapping access would run for every cell of a file. The tests, in debug builds, keep them.
let optimized: [SwiftSetting] = [
  .unsafeFlags(
    ["-enforce-exclusivity=unchecked"], .when(configuration: .release))
]

/// `uses` names every module that it imports, since a change to one that it only inherits would not rebuild it.
func module(_ name: String, uses: String = "", c: [Target.Dependency] = []) -> Target {
  let own: [Target.Dependency] = uses.split(separator: " ").map { .target(name: "Sheet" + $0) }
  return .target(name: "Sheet" + name, dependencies: own + c, swiftSettings: optimized)
}

func library(_ name: String) -> Target { .systemLibrary(name: name, path: "Sources/Libraries/\(name)") }

let libraries: [String] = ["CExpat", "CLinux", "CNcurses", "CPcre2", "CUchardet", "CUtf8proc", "CZlib", "CZstd"]

let modules: [Target] = [
  .target(name: "CKernels"),
  module("Core", c: ["CLinux"]),
  module("Text", uses: "Core", c: ["CKernels", "CLinux", "CUtf8proc"]),
  module("IO", uses: "Core Text", c: ["CLinux", "CUchardet", "CZlib", "CZstd"]),
  module("CSV", uses: "Core Text IO", c: ["CKernels"]),
  module("XLSX", uses: "Core IO", c: ["CExpat", "CZlib"]),
  module("Query", uses: "Core Text", c: ["CLinux", "CPcre2"]),
  module("Export", uses: "Core Text Query"),
  module("Diff", uses: "Core Query Export", c: ["CLinux"]),
  module("Layout", uses: "Core"),
  module("Render", uses: "Core Text Layout"),
  module("Options", uses: "Core Query Export Layout"),
  module("Document", uses: "Core IO CSV XLSX Export Diff Options"),
  module("Viewer", uses: "Core Text IO Query Export Diff Layout Render Options Document"),
  module("Terminal", uses: "Core Text IO Layout Render Options Document Viewer", c: ["CLinux", "CNcurses"]),
  module("Command", uses: "Core Text IO Query Export Diff Layout Options Document Viewer Terminal"),
  .executableTarget(name: "sheetview", dependencies: ["SheetCommand"], swiftSettings: optimized),
]

let everything: [Target.Dependency] = modules.filter { $0.name.hasPrefix("Sheet") }.map { .target(name: $0.name) }

var tests: [Target] = [
  .target(name: "FuzzTargets", dependencies: everything + ["CZlib"], path: "Tests/Fuzzing/Targets"),
  .testTarget(name: "SheetviewTests", dependencies: everything + ["FuzzTargets", "sheetview", "CZstd"]),
]

// The driver links only with libFuzzer, which Tests/Fuzzing/run asks for.
if Context.environment["SHEETVIEW_FUZZ"] != nil {
  tests.append(.executableTarget(name: "fuzz", dependencies: ["FuzzTargets"], path: "Tests/Fuzzing/Driver"))
}

let package = Package(name: "sheetview", targets: libraries.map(library) + modules + tests)
