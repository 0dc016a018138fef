/// The options that ask for a chart or a heat map.
extension Option {
  package static let charts: [Option] = [
    columnList("shade", \.shade, "colour these by their values"),
    columnList("plot", \.plot, "a chart of these: a histogram, bars, lines or a scatter"),
    text("against", .columns("COLUMN"), \.against, "what they are plotted against"),
  ]
}
