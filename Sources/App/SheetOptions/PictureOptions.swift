/// The options that make a picture of the view.
extension Option {
  package static let pictures: [Option] = [
    columnList("shade", \.shade, "colour these by their values"),
    columnList("plot", \.plot, "a chart of these: a histogram, bars, lines or a scatter"),
    text("against", .columns("COLUMN"), \.against, "what they are plotted against"),
  ]
}
