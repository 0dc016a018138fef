// swift-tools-version: 6.2
import PackageDescription

// From outside this repository, name it by its address: `.package(url: "…/sheetview.git", branch: "main")`.
let package = Package(
  name: "Calendar",
  dependencies: [.package(name: "sheetview", path: "../..")],
  targets: [.executableTarget(name: "Calendar", dependencies: [.product(name: "SheetLayout", package: "sheetview")])])
