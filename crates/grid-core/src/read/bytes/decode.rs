//! From stored bytes to stretches of text, as their signature asks.

use std::io::{self, Read};

#[cfg(feature = "gzip")]
use super::gzip::Gzip;
use super::signature::Signature;
use super::utf16::Utf16;

/// Tiny files are common, so the buffer starts small and grows while reads fill it.
const FIRST_BUFFER: usize = 512;
/// Large enough to make system calls rare, and small enough for the second-level cache.
const LARGEST_BUFFER: usize = 128 << 10;

/// The input, decompressed if need be.
enum Input<R> {
    Plain(R),
    #[cfg(feature = "gzip")]
    Gzip(Box<Gzip<io::Chain<io::Cursor<Vec<u8>>, R>>>),
    /// Only while one variant turns into the other.
    #[cfg(feature = "gzip")]
    Changing,
}

enum Encoding {
    Unknown,
    Bytes,
    Utf16(Utf16),
}

pub(in crate::read) struct Decoder<R> {
    input: Input<R>,
    encoding: Encoding,
    buffer: Vec<u8>,
    was_full: bool,
}

impl<R: Read> Decoder<R> {
    pub(in crate::read) fn new(input: R) -> Self {
        let buffer = vec![0; FIRST_BUFFER];
        Self { input: Input::Plain(input), encoding: Encoding::Unknown, buffer, was_full: false }
    }

    /// The next stretch of text, or `None` at the end.
    pub(in crate::read) fn next(&mut self) -> io::Result<Option<&[u8]>> {
        if self.was_full && self.buffer.len() < LARGEST_BUFFER {
            self.buffer.resize(self.buffer.len() * 4, 0);
        }
        let length = match self.encoding {
            Encoding::Unknown => self.read_signature()?,
            _ => self.read_at(0)?,
        };
        self.was_full = length == self.buffer.len();
        let bytes = &self.buffer[..length];
        match &mut self.encoding {
            Encoding::Utf16(utf16) if length == 0 && utf16.is_cut() => {
                Err(io::Error::other("the UTF-16 text stops in the middle of a character"))
            }
            _ if length == 0 => Ok(None),
            Encoding::Utf16(utf16) => Ok(Some(utf16.decode(bytes))),
            _ => Ok(Some(bytes)),
        }
    }

    fn read_at(&mut self, start: usize) -> io::Result<usize> {
        let buffer = &mut self.buffer[start..];
        loop {
            let result = match &mut self.input {
                Input::Plain(input) => input.read(buffer),
                #[cfg(feature = "gzip")]
                Input::Gzip(input) => input.read(buffer),
                #[cfg(feature = "gzip")]
                Input::Changing => Ok(0),
            };
            if !result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
                return result;
            }
        }
    }

    /// Settles the encoding, and returns how many bytes are then in the buffer.
    fn read_signature(&mut self) -> io::Result<usize> {
        let mut length = 0;
        while Signature::is_open(&self.buffer[..length])
            && let more @ 1.. = self.read_at(length)?
        {
            length += more;
        }
        self.encoding = match Signature::of(&self.buffer[..length]) {
            Signature::Text => Encoding::Bytes,
            Signature::Utf16(unit) => Encoding::Utf16(Utf16::new(unit)),
            Signature::Gzip => return self.start_gzip(length),
            Signature::Foreign(what) => return Err(io::Error::other(format!("this is {what}"))),
        };
        Ok(length)
    }

    #[cfg(feature = "gzip")]
    fn start_gzip(&mut self, length: usize) -> io::Result<usize> {
        let Input::Plain(input) = std::mem::replace(&mut self.input, Input::Changing) else {
            return Err(io::Error::other("the data is compressed twice"));
        };
        let whole = io::Cursor::new(self.buffer[..length].to_vec()).chain(input);
        self.input = Input::Gzip(Box::new(Gzip::new(whole)));
        self.read_signature()
    }

    #[cfg(not(feature = "gzip"))]
    fn start_gzip(&mut self, _: usize) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "compressed input needs the `gzip` feature"))
    }
}
