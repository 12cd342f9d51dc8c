//! Decompresses and decodes the input, a buffer at a time.

use std::io::{self, Read};

#[cfg(feature = "gzip")]
use flate2::bufread::MultiGzDecoder;

use super::signature;

/// Tiny files are common, so the buffer starts small and grows while reads fill it.
const FIRST_BUFFER: usize = 512;
/// Large enough to make system calls rare, and small enough for the second-level cache.
const LARGEST_BUFFER: usize = 128 << 10;

/// The bytes that were read to find the signature, and then the rest of the input.
#[cfg(feature = "gzip")]
type Rewound<R> = io::BufReader<io::Chain<io::Cursor<Vec<u8>>, R>>;

/// The input, decompressed if need be.
enum Input<R> {
    Plain(R),
    #[cfg(feature = "gzip")]
    Gzip(Box<MultiGzDecoder<Rewound<R>>>),
    /// A placeholder while `Plain` is replaced by `Gzip`.
    #[cfg(feature = "gzip")]
    Changing,
}

pub(crate) struct Decoder<R> {
    input: Input<R>,
    /// The encoding that the caller named.
    #[cfg(feature = "encodings")]
    named: Option<super::TextEncoding>,
    /// The decoder for text that is not UTF-8, and its latest output.
    #[cfg(feature = "encodings")]
    transcoder: Option<(encoding_rs::Decoder, String)>,
    /// Why decoding stopped. It is reported once the text before that place has been handed out.
    #[cfg(feature = "encodings")]
    fault: Option<io::Error>,
    has_signature: bool,
    buffer: Vec<u8>,
    was_full: bool,
}

impl<R: Read> Decoder<R> {
    pub(crate) fn new(
        input: R,
        #[cfg(feature = "encodings")] named: Option<super::TextEncoding>,
    ) -> Self {
        Self {
            input: Input::Plain(input),
            #[cfg(feature = "encodings")]
            named,
            #[cfg(feature = "encodings")]
            transcoder: None,
            #[cfg(feature = "encodings")]
            fault: None,
            has_signature: false,
            buffer: vec![0; FIRST_BUFFER],
            was_full: false,
        }
    }

    /// Whether more input is likely ready, so that the next read will not block.
    pub(crate) fn has_more_at_hand(&self) -> bool {
        self.was_full || !matches!(self.input, Input::Plain(_))
    }

    /// The next stretch of text, or `None` at the end.
    pub(crate) fn next(&mut self) -> io::Result<Option<&[u8]>> {
        #[cfg(feature = "encodings")]
        self.fault.take().map_or(Ok(()), Err)?;
        if self.was_full && self.buffer.len() < LARGEST_BUFFER {
            self.buffer.resize(self.buffer.len() * 4, 0);
        }
        let length = if self.has_signature { self.read_at(0)? } else { self.read_signature()? };
        self.was_full = length == self.buffer.len();
        let bytes = &self.buffer[..length];
        #[cfg(feature = "encodings")]
        if let Some((decoder, text)) = &mut self.transcoder {
            text.clear();
            text.reserve(decoder.max_utf8_buffer_length(length).unwrap_or(0));
            let (result, _) =
                decoder.decode_to_string_without_replacement(bytes, text, length == 0);
            if result != encoding_rs::DecoderResult::InputEmpty {
                let name = decoder.encoding().name();
                self.fault =
                    Some(io::Error::other(format!("the text is cut short, or is not {name}")));
                return Ok(Some(text.as_bytes()));
            }
            return Ok((length > 0).then_some(text.as_bytes()));
        }
        Ok((length > 0).then_some(bytes))
    }

    fn read_at(&mut self, start: usize) -> io::Result<usize> {
        let buffer = &mut self.buffer[start..];
        loop {
            let result = match &mut self.input {
                Input::Plain(input) => input.read(buffer),
                #[cfg(feature = "gzip")]
                Input::Gzip(input) => inflate(input, buffer),
                #[cfg(feature = "gzip")]
                Input::Changing => Ok(0),
            };
            if !result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
                return result;
            }
        }
    }

    /// Reads enough to choose the compression and the encoding, and returns the bytes buffered.
    fn read_signature(&mut self) -> io::Result<usize> {
        let mut length = 0;
        while signature::is_open(&self.buffer[..length])
            && let more @ 1.. = self.read_at(length)?
        {
            length += more;
        }
        let start = &self.buffer[..length];
        if start.starts_with(signature::GZIP) {
            return self.start_gzip(length);
        } else if let Some(what) = signature::foreign(start) {
            return Err(io::Error::other(format!("this is {what}")));
        }
        self.has_signature = true;
        #[cfg(feature = "encodings")]
        {
            let marked = encoding_rs::Encoding::for_bom(start).map(|(it, _)| it);
            let encoding =
                marked.or(self.named.map(|it| it.0)).filter(|it| *it != encoding_rs::UTF_8);
            self.transcoder = encoding.map(|it| (it.new_decoder(), String::new()));
        }
        Ok(length)
    }

    #[cfg(feature = "gzip")]
    fn start_gzip(&mut self, length: usize) -> io::Result<usize> {
        let Input::Plain(input) = std::mem::replace(&mut self.input, Input::Changing) else {
            return Err(io::Error::other("the data is compressed twice"));
        };
        let whole = io::Cursor::new(self.buffer[..length].to_vec()).chain(input);
        let whole = io::BufReader::with_capacity(LARGEST_BUFFER, whole);
        self.input = Input::Gzip(Box::new(MultiGzDecoder::new(whole)));
        self.read_signature()
    }

    #[cfg(not(feature = "gzip"))]
    fn start_gzip(&mut self, _: usize) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "compressed input needs the `gzip` feature"))
    }
}

/// Reads from `gzip`. Zeros that pad the file look like a bad header to it, and are no error.
#[cfg(feature = "gzip")]
fn inflate(gzip: &mut MultiGzDecoder<impl io::BufRead>, buffer: &mut [u8]) -> io::Result<usize> {
    gzip.read(buffer).or_else(|error| {
        let is_bad_header = error.kind() == io::ErrorKind::InvalidInput && gzip.header().is_none();
        let mut zeros = gzip.get_mut().bytes().map(|byte| matches!(byte, Ok(0)));
        if is_bad_header && zeros.next() == Some(true) && zeros.all(|is_zero| is_zero) {
            return Ok(0);
        }
        let message = format!("the gzip data is cut short or damaged ({error})");
        Err(io::Error::new(error.kind(), message))
    })
}
