/// How an OLE compound file starts. Old workbooks are such files, and so are encrypted new ones.
package enum CompoundSignature {
  package static let bytes: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1]
}
