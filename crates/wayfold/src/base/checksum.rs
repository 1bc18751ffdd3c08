//! The CRC-32 of zip and PNG.

#[cfg(not(target_family = "wasm"))]
pub(crate) use crc32fast::hash as crc32;

/// `crc32fast` has 16 kB of tables, which do not compress. These are worked out when they are needed.
#[cfg(target_family = "wasm")]
pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    let algorithm = std::hint::black_box(&crc::CRC_32_ISO_HDLC);
    crc::Crc::<u32, crc::Table<16>>::new(algorithm).checksum(bytes)
}
