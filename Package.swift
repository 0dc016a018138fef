// swift-tools-version: 6.2
import PackageDescription

/// Checks for overlapping access would run for every cell of a file. The tests, in debug builds, keep them.
/// Finding generic types by their mangled names saves some code, but slows every start.
let optimized: [SwiftSetting] = [
  .unsafeFlags(
    ["-enforce-exclusivity=unchecked", "-Xfrontend", "-disable-concrete-type-metadata-mangled-name-accessors"],
    .when(configuration: .release))
]

/// All of the program's code counts as its memory, so what never loops over a file is compiled to be small.
let compactModules: Set<String> = [
  "Actions", "Command", "Delta", "Document", "Keys", "Options", "Store", "Tidy", "Viewer", "Window",
]
let compact: [SwiftSetting] = [.unsafeFlags(["-Osize"], .when(configuration: .release))]

/// Folds identical functions. Swift finds its metadata by the bounds of sections, which lld must not collect.
let folded: [LinkerSetting] = [
  .unsafeFlags(
    ["-use-ld=lld", "-Xlinker", "--icf=all", "-Xlinker", "-z", "-Xlinker", "nostart-stop-gc"],
    .when(configuration: .release))
]

/// The folders of `Sources`, lowest first. A module may use only those that are listed before it.
enum Layer: String, CaseIterable {
  case system = "System"
  case model = "Model"
  case formats = "Formats"
  case queries = "Queries"
  case display = "Display"
  case app = "App"
}

/// `uses` names every module that it imports, since a change to one that it only inherits would not rebuild it.
func module(_ name: String, in layer: Layer, uses: String = "", c: [Target.Dependency] = []) -> Target {
  let own: [Target.Dependency] = uses.split(separator: " ").map { .target(name: "Sheet" + $0) }
  let path: String = "Sources/\(layer.rawValue)/Sheet\(name)"
  let settings: [SwiftSetting] = optimized + (compactModules.contains(name) ? compact : [])
  return .target(name: "Sheet" + name, dependencies: own + c, path: path, swiftSettings: settings)
}

func library(_ name: String) -> Target { .systemLibrary(name: name, path: "Sources/System/Libraries/\(name)") }

let libraries: [String] = [
  "CBrotli", "CBzip2", "CExpat", "CGumbo", "CLinux", "CLz4", "CLzma", "CNcurses", "CNettle", "CPcre2", "CReadStat",
  "CSQLite", "CSnappy",
  "CUchardet", "CUtf8proc", "CZlib", "CZstd",
]

let modules: [Target] = [
  .target(name: "CKernels", path: "Sources/System/CKernels"),
  .target(name: "CAllocation", path: "Sources/System/CAllocation"),
  module("Platform", in: .system, c: ["CLinux"]),
  module("Base", in: .model, uses: "Platform"),
  module("Work", in: .model, uses: "Platform Base"),
  module("Text", in: .model, uses: "Platform Base", c: ["CKernels", "CUtf8proc"]),
  module("Values", in: .model, uses: "Platform Base Work"),
  module("Table", in: .model, uses: "Platform Base Work Text Values"),
  module(
    "IO", in: .formats, uses: "Platform Base Work Text Table", c: ["CBzip2", "CLzma", "CUchardet", "CZlib", "CZstd"]),
  module("Zip", in: .formats, uses: "Platform Base Work IO", c: ["CZlib"]),
  module("Guess", in: .formats, uses: "Base Values Table"),
  module("CSV", in: .formats, uses: "Platform Base Work Text Values Table IO Guess", c: ["CKernels"]),
  module("JSON", in: .formats, uses: "Platform Base Work Text Values Table IO"),
  module(
    "Columns", in: .formats, uses: "Platform Base Text Values Table JSON",
    c: ["CBrotli", "CLz4", "CSnappy", "CZlib", "CZstd"]),
  module("Arrow", in: .formats, uses: "Platform Base Work Text Values Table IO Columns"),
  module("Statistical", in: .formats, uses: "Platform Base Work Values Table IO Columns Arrow", c: ["CReadStat"]),
  module("Log", in: .formats, uses: "Platform Base Work Values Table IO CSV"),
  module(
    "Parquet", in: .formats, uses: "Platform Base Work Text Values Table IO JSON Columns Arrow", c: ["CZlib"]),
  module("Delta", in: .formats, uses: "Platform Base Work Text Values Table IO JSON Parquet", c: ["CZlib"]),
  module("SQLite", in: .formats, uses: "Platform Base Work Text Values Table IO JSON", c: ["CSQLite"]),
  module("Formula", in: .formats, uses: "Platform Base Work Values Table"),
  module("Workbook", in: .formats, uses: "Platform Base Work Values Table IO Zip Guess Formula"),
  module("XML", in: .formats, uses: "Platform Base Work Text Zip Workbook", c: ["CExpat"]),
  module("XLSX", in: .formats, uses: "Platform Base Work Text Values Table IO Zip XML Formula Workbook"),
  module("XLS", in: .formats, uses: "Platform Base Work Text Values Table IO Zip XML Formula Workbook", c: ["CNettle"]),
  module("ODS", in: .formats, uses: "Platform Base Work Text Values Table IO Zip XML Formula Workbook"),
  module("XML2003", in: .formats, uses: "Platform Base Work Values Table IO Zip XML Formula Workbook"),
  module("HTML", in: .formats, uses: "Platform Base Work Text Values Table IO Formula Workbook", c: ["CGumbo"]),
  module(
    "Formats", in: .formats,
    uses:
      "Platform Base Work Values Table IO Zip CSV JSON Log Arrow Statistical Parquet Delta SQLite Formula Workbook XLSX XLS ODS XML2003 HTML"
  ),
  module("Query", in: .queries, uses: "Platform Base Work Text Values Table", c: ["CKernels", "CPcre2"]),
  module("Pivot", in: .queries, uses: "Platform Base Work Text Values Table Query"),
  module("SQL", in: .queries, uses: "Platform Base Work Text Values Table SQLite Query", c: ["CSQLite"]),
  module("Export", in: .queries, uses: "Platform Base Work Text Values Table Zip JSON Columns Arrow Parquet Query"),
  module("Diff", in: .queries, uses: "Platform Base Work Values Table JSON Formula Query Export"),
  module("Check", in: .queries, uses: "Platform Base Work Text Values Table Formula Query"),
  module("Steps", in: .queries, uses: "Platform Base Work Text Values Table JSON Formula Query Pivot SQL Diff Check"),
  module("Tidy", in: .queries, uses: "Base Work Values Table Query Steps"),
  // Other packages build on it, which they could not if it had an unsafe flag.
  .target(name: "SheetLayout", path: "Sources/Display/SheetLayout"),
  module("Render", in: .display, uses: "Platform Base Text Table Layout"),
  module("Chart", in: .display, uses: "Platform Base Work Text Values Table Query Layout Render"),
  module("Options", in: .app, uses: "Platform Base Values Table Query Diff Steps Export Layout"),
  module("Store", in: .app, uses: "Platform Base Options"),
  module(
    "Document", in: .app,
    uses: "Platform Base Work Table IO Guess Formula Formats Query Pivot SQL Export Diff Check Steps Tidy Options"),
  module(
    "Grid", in: .app,
    uses: "Platform Base Work Text Values Table Formats Query Pivot Export Diff Steps Layout Chart Options Document"),
  module("Keys", in: .app, uses: "Platform Base Table Query SQL Steps Render Options"),
  module(
    "Window", in: .app,
    uses:
      "Platform Base Work Text Values Table IO Formula Formats Query Pivot Diff Steps Layout Render Chart Options Store Document Grid Keys"
  ),
  module(
    "Painting", in: .app,
    uses:
      "Platform Base Text Values Table Formula Formats Query Export Diff Check Steps Layout Render Chart Options Store Document Grid Keys Window"
  ),
  module(
    "Actions", in: .app,
    uses:
      "Platform Base Work Text Values Table IO JSON Formula Formats Query Pivot Export Diff Check Steps Layout Chart Options Store Document Grid Keys Window"
  ),
  module(
    "Viewer", in: .app,
    uses:
      "Platform Base Work Table IO Formula Query Export Steps Layout Render Options Store Document Grid Keys Window Painting Actions"
  ),
  module(
    "Terminal", in: .app, uses: "Platform Base Work Text Layout Render Options Keys Window Viewer", c: ["CNcurses"]),
  module(
    "Command", in: .app,
    uses:
      "Platform Base Work Text Table Query Export Steps Layout Chart Options Store Document Grid Viewer Terminal"
  ),
  .executableTarget(
    name: "sheetview", dependencies: ["CAllocation", "SheetCommand", "SheetPlatform", "SheetStore"],
    path: "Sources/App/sheetview",
    swiftSettings: optimized, linkerSettings: folded),
]

let everything: [Target.Dependency] = modules.filter { $0.name.hasPrefix("Sheet") }.map { .target(name: $0.name) }

/// Any test may run the whole program, so each folder of `Tests/Suite` may import every module.
func suite(_ name: String, in folder: String, uses: [Target.Dependency]) -> Target {
  let dependencies: [Target.Dependency] = everything + ["FuzzTargets", "CSQLite", "CZlib", "CZstd"] + uses
  return .testTarget(name: name, dependencies: dependencies, path: "Tests/Suite/\(folder)")
}

var tests: [Target] = [
  .target(name: "FuzzTargets", dependencies: everything + ["CZlib"], path: "Tests/Fuzzing/Targets"),
  suite("TestSupport", in: "Support", uses: ["sheetview"]),
]
tests += Layer.allCases.map { suite($0.rawValue + "Tests", in: $0.rawValue, uses: ["TestSupport"]) }

// The driver links only with libFuzzer, which Tests/Fuzzing/run asks for.
if Context.environment["SHEETVIEW_FUZZ"] != nil {
  tests.append(.executableTarget(name: "fuzz", dependencies: ["FuzzTargets"], path: "Tests/Fuzzing/Driver"))
}

let products: [Product] = [
  .executable(name: "sheetview", targets: ["sheetview"]), .library(name: "SheetLayout", targets: ["SheetLayout"]),
]

let package = Package(name: "sheetview", products: products, targets: libraries.map(library) + modules + tests)
