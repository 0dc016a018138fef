// swift-tools-version: 6.2
import PackageDescription

/// The loops over a file cross module borders, so release builds inline across them.
let optimized: [SwiftSetting] = [
  .unsafeFlags(
    ["-enforce-exclusivity=unchecked", "-Xfrontend", "-enable-cmo-everything"], .when(configuration: .release))
]

func module(_ name: String, _ dependencies: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: optimized)
}

func library(_ name: String) -> Target { .systemLibrary(name: name, path: "Sources/Libraries/\(name)") }

let package = Package(
  name: "sheetview",
  targets: ["CExpat", "CLinux", "CPcre2", "CUchardet", "CUtf8proc", "CZlib", "CZstd"].map(library) + [
    module("SheetCore", ["CLinux"]),
    module("SheetIO", ["SheetCore", "CLinux", "CUchardet", "CZlib", "CZstd"]),
  ]
)
