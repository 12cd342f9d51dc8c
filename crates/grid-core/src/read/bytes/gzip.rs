//! Gzip streams of any number of members.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

/// Unlike flate2's reader of several members, this passes over the zeros that pad an archive.
pub(super) struct Gzip<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Gzip<R> {
    pub(super) fn new(input: R) -> Self {
        Self(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, input))))
    }

    fn inflate(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let length @ 1.. = member.read(buffer)? {
                return Ok(length);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|old| GzDecoder::new(old.into_inner()));
        }
        Ok(0)
    }
}

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inflate(buffer).map_err(|error| {
            io::Error::new(error.kind(), format!("the gzip data is cut short or damaged ({error})"))
        })
    }
}

/// Returns whether anything follows the zeros.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}
