// swift-tools-version: 6.2
import PackageDescription

/// Checks for overlapping access would run for every cell of a file. The tests, in debug builds, keep them.
let optimized: [SwiftSetting] = [
  .unsafeFlags(
    ["-enforce-exclusivity=unchecked"], .when(configuration: .release))
]

func module(_ name: String, _ dependencies: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: optimized)
}

func library(_ name: String) -> Target { .systemLibrary(name: name, path: "Sources/Libraries/\(name)") }

let libraries: [String] = ["CExpat", "CLinux", "CNcurses", "CPcre2", "CUchardet", "CUtf8proc", "CZlib", "CZstd"]

let modules: [Target] = [
  .target(name: "CKernels"),
  module("SheetCore", ["CLinux"]),
  module("SheetText", ["SheetCore", "CKernels", "CLinux", "CUtf8proc"]),
  module("SheetIO", ["SheetCore", "SheetText", "CLinux", "CUchardet", "CZlib", "CZstd"]),
  module("SheetCSV", ["SheetCore", "SheetText", "SheetIO", "CKernels"]),
  module("SheetXLSX", ["SheetCore", "SheetIO", "CExpat", "CZlib"]),
  module("SheetQuery", ["SheetCore", "SheetText", "CLinux", "CPcre2"]),
  module("SheetExport", ["SheetCore", "SheetText", "SheetQuery"]),
  module("SheetDiff", ["SheetCore", "SheetQuery", "SheetExport", "CLinux"]),
  module("SheetLayout", ["SheetCore"]),
  module("SheetRender", ["SheetCore", "SheetText", "SheetLayout"]),
  module("SheetOptions", ["SheetCore", "SheetQuery", "SheetExport", "SheetLayout"]),
  module("SheetDocument", ["SheetCSV", "SheetXLSX", "SheetDiff", "SheetOptions"]),
  module("SheetViewer", ["SheetDocument", "SheetRender"]),
  module("SheetTerminal", ["SheetViewer", "CLinux", "CNcurses"]),
  module("SheetCommand", ["SheetViewer", "SheetTerminal"]),
  .executableTarget(name: "sheetview", dependencies: ["SheetCommand"], swiftSettings: optimized),
]

let package = Package(name: "sheetview", targets: libraries.map(library) + modules)
