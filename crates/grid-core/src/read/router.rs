//! Hands the text to the parser of its format.

use super::bytes::{Extent, Line, MAX_LINE, Splitter, Window, without_bom};
use super::detect::{Detector, Format};
use super::formats::{self, LineParser, Stencils, StreamParser, TextParser};
use super::records::{InputFormat, ReadOptions, Sink};
use crate::error::quoted;
use crate::{Error, ErrorKind, Setting, Span, origin, undecoded};

/// One stretch of input can hold a great many errors, each with its excerpt. After this many
/// records, parsing waits for the caller to take them.
const MAX_RECORDS_AT_ONCE: u64 = 8192;

enum Route {
    /// The text parser takes what the detector releases.
    Undecided(Detector),
    Text,
    Lines(Box<dyn LineParser>),
    Stream(Box<dyn StreamParser>, Window),
    /// The input was refused as a whole.
    Refused,
}

pub(super) struct Router {
    pub(super) sink: Sink,
    splitter: Splitter,
    route: Route,
    text: TextParser,
    stencils: Stencils,
    first_line: Option<Span>,
    /// If the last line has no line break, how many records came before it.
    records_before_open_line: Option<u64>,
    /// Lines that were fed, and wait for the caller to take the records before them.
    backlog: Vec<u8>,
}

impl Router {
    pub(super) fn new(options: ReadOptions) -> Self {
        Self {
            splitter: Splitter::default(),
            route: Route::Undecided(Detector::default()),
            text: TextParser::new(options.format),
            stencils: Stencils::default(),
            first_line: None,
            records_before_open_line: None,
            backlog: Vec::new(),
            sink: Sink::new(options),
        }
    }

    pub(super) fn feed(&mut self, mut input: &[u8]) {
        // Lines borrow from the splitter while the rest of `self` changes.
        let mut splitter = std::mem::take(&mut self.splitter);
        if splitter.number == 0
            && let Some(end) = memchr::memchr2(b'\n', b'\r', input)
        {
            self.sink.keeper.has_crlf = input[end] == b'\r';
        }
        let enough = self.sink.count + MAX_RECORDS_AT_ONCE;
        while !input.is_empty() {
            if self.sink.count >= enough {
                self.backlog = input.to_vec();
                break;
            }
            let at_line_start = splitter.align(&mut input);
            let is_text = match &mut self.route {
                Route::Stream(_, window) => {
                    window.push(input);
                    break;
                }
                Route::Refused => break,
                Route::Undecided(detector) => {
                    detector.admits_plain_text() && self.sink.options.column.is_none()
                }
                Route::Text => true,
                Route::Lines(_) => false,
            };
            if is_text && at_line_start {
                let (line, text, sink) = (splitter.number, &mut self.text, &mut self.sink);
                splitter.number += formats::read_lines(&mut input, line, text, sink);
                if splitter.number > line {
                    self.route = Route::Text;
                } else if matches!(self.route, Route::Text) {
                    splitter.number += self.stencils.read(&mut input, line, text, sink);
                }
            }
            if let Some((line, bytes, extent)) = splitter.next(&mut input) {
                self.line(&line, bytes, extent);
                if matches!(self.route, Route::Stream(..)) {
                    splitter.hand_over();
                }
            }
        }
        self.splitter = splitter;
        self.parse_stream();
    }

    /// Whether [`resume`](Self::resume) has work to do without more input.
    pub(super) fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
            || matches!(&self.route, Route::Stream(_, window) if window.is_ready())
    }

    /// Whether the input has stopped where rules for the last record could still follow. Where a
    /// pipe pauses after a whole record, the writer is taken to be waiting for its answer.
    pub(super) fn may_go_on(&self, has_more_at_hand: bool) -> bool {
        match &self.route {
            Route::Undecided(_) | Route::Text => {
                has_more_at_hand
                    || self.has_backlog()
                    || self.splitter.has_open_line()
                    || self.text.has_open_rows()
                    || self.sink.rules_lines.are_waiting()
            }
            Route::Stream(_, window) => !window.rest().trim_ascii().is_empty(),
            Route::Lines(_) | Route::Refused => false,
        }
    }

    /// Notes that the writer of a pipe may be waiting for the answer to its last line.
    pub(super) fn pause(&mut self) {
        if !self.has_backlog() && !self.splitter.has_open_line() {
            self.text.pause(&mut self.sink);
        }
    }

    /// Goes on with what was fed before.
    pub(super) fn resume(&mut self) {
        let backlog = std::mem::take(&mut self.backlog);
        self.feed(&backlog);
    }

    fn parse_stream(&mut self) {
        let Route::Stream(parser, window) = &mut self.route else { return };
        let enough = self.sink.count + MAX_RECORDS_AT_ONCE;
        while window.is_ready() && self.sink.count < enough {
            if parser.step(window, &mut self.sink).is_none() {
                window.wait();
            }
        }
    }

    /// Notes the end of the input, after which there may be a backlog.
    pub(super) fn end_input(&mut self) {
        if self.splitter.has_open_line() {
            self.records_before_open_line = Some(self.sink.count);
            self.feed(b"\n");
        }
        if let Route::Stream(_, window) = &mut self.route {
            window.end();
        }
    }

    pub(super) fn finish(&mut self) {
        self.flush();
        self.text.finish(&mut self.sink);
        // A list or a tag shows where it ends. Text and tables have only their last line break.
        self.sink.is_damaged |= !matches!(self.route, Route::Stream(..))
            && self.records_before_open_line.is_some_and(|before| self.sink.count > before)
            && self.sink.records.last().is_some_and(Result::is_err);
        self.sink.finish();
        let is_empty = self.first_line.is_none() && self.sink.options.may_be_empty;
        if self.sink.count == 0 && !self.sink.may_be_empty && !is_empty {
            self.sink.is_damaged = true;
            let expected = match self.route {
                Route::Stream(ref parser, _) => parser.expected(),
                _ => "a line of 81 cells, the rows of a grid, a table or a list",
            };
            let span = self.first_line.take().unwrap_or_else(|| Span::line_start(1));
            let mut error =
                Error::new(ErrorKind::NoPuzzle, format!("no puzzle found: expected {expected}"));
            if undecoded::has_stand_in(span.excerpt()) {
                error = undecoded::not_utf8("no puzzle found, and the text");
            }
            self.sink.fail(error, span);
        }
    }

    /// Ends the input early. A line that was cut short is not read.
    pub(super) fn abort(&mut self, error: Error) {
        let line = match &self.route {
            Route::Stream(_, window) => window.line_at(window.rest().len()),
            _ => {
                self.flush();
                self.splitter.number + 1
            }
        };
        self.sink.is_damaged = true;
        self.sink.fail(error, Span::line_start(line));
    }

    fn flush(&mut self) {
        if let Route::Undecided(detector) = &self.route {
            self.start(detector.settle(&self.sink.options), 0);
        }
        match &mut self.route {
            Route::Text => self.text.flush(&mut self.sink),
            Route::Lines(parser) => parser.flush(&mut self.sink),
            Route::Stream(parser, _) => parser.finish(&mut self.sink),
            Route::Undecided(_) | Route::Refused => {}
        }
    }

    fn line(&mut self, line: &Line<'_>, bytes: &[u8], extent: Extent) {
        let number = line.number;
        if matches!(self.route, Route::Text)
            && self.sink.options.format == InputFormat::Auto
            && formats::starts_other_format(&line.text)
        {
            self.text.flush(&mut self.sink);
            self.route = Route::Undecided(Detector::default());
        }
        if let Route::Undecided(detector) = &mut self.route {
            self.first_line.get_or_insert_with(|| line.span());
            if let Some(format) = detector.choose(line, &self.sink.options) {
                self.start(format, number);
            } else if extent == Extent::Whole {
                let released = detector.hold(line, &self.sink.options);
                return released.iter().for_each(|line| self.text.line(line, &mut self.sink));
            }
        }
        let parser: &mut dyn LineParser = match &mut self.route {
            Route::Undecided(_) | Route::Text => &mut self.text,
            Route::Lines(parser) => parser.as_mut(),
            Route::Stream(_, window) => {
                window.push(without_bom(bytes));
                return window.push(if extent == Extent::Whole { b"\n" } else { b"" });
            }
            Route::Refused => return,
        };
        match extent {
            Extent::Whole => parser.line(line, &mut self.sink),
            Extent::Cut => {
                parser.flush(&mut self.sink);
                let message = format!("this line is longer than the limit of {MAX_LINE} bytes");
                self.sink.fail(Error::limit(message), line.span());
            }
        }
    }

    /// Starts the parser of `format` at line `number`, and shows it the lines that were held.
    fn start(&mut self, format: Format, number: u64) {
        let Route::Undecided(detector) = std::mem::replace(&mut self.route, Route::Refused) else {
            return;
        };
        let held = detector.held;
        match self.route_for(format, number) {
            Ok(route) => self.route = route,
            Err(error) => {
                self.sink.is_damaged = true;
                let first = held.first().map_or(number, |line| line.number);
                return self.sink.fail(error, Span::line_start(first));
            }
        }
        self.sink.has_separate_records = !matches!(self.route, Route::Text);
        let parser: &mut dyn LineParser = match &mut self.route {
            Route::Lines(parser) => parser.as_mut(),
            _ => &mut self.text,
        };
        if matches!(format, Format::Table { is_lists: true, .. }) && cfg!(feature = "csv") {
            let unnamed = Line::new(number, "puzzle");
            parser.line(detector.lone_name.as_ref().unwrap_or(&unnamed), &mut self.sink);
            if detector.lone_name.is_none() {
                self.sink.keeper.set_frame(origin::Kind::Table, String::new(), String::new());
            }
        }
        held.iter().for_each(|line| parser.line(line, &mut self.sink));
        // Numbers and titles above another format promise no record.
        if !matches!(self.route, Route::Text) {
            self.text = TextParser::new(self.sink.options.format);
        }
    }

    #[cfg_attr(not(any(feature = "json", feature = "xml")), expect(unused_variables))]
    fn route_for(&self, format: Format, number: u64) -> Result<Route, Error> {
        #[allow(unused_variables, reason = "every feature may be on")]
        let needs = |feature: &str| {
            Error::unsupported(format!("this format needs the `{feature}` feature"))
        };
        match format {
            Format::Text | Format::Xml if let Some(name) = &self.sink.options.column => {
                let message =
                    format!("this is no table, so it has no column named {}", quoted(name));
                Err(Error::new(ErrorKind::NoPuzzle, message).settled_by(Setting::Column))
            }
            Format::Text => Ok(Route::Text),
            Format::Binary => {
                let message = "this is binary data, or text in an encoding such as UTF-16";
                Err(Error::new(ErrorKind::Io, message).settled_by(Setting::Encoding))
            }
            Format::Table { delimiter: _delimiter, .. } => cfg_select! {
                feature = "csv" => { Ok(Route::Lines(Box::new(formats::table::TableParser::new(_delimiter)))) }
                // The text parser finds one-line puzzles among other fields, but knows no names.
                _ => { if self.sink.options.names_columns() { Err(needs("csv")) } else { Ok(Route::Text) } }
            },
            Format::Json => cfg_select! {
                feature = "json" => { Ok(Route::Stream(Box::new(formats::json::ListParser::new(&self.sink.options)), Window::new(number))) }
                _ => { Err(needs("json")) }
            },
            Format::Xml => cfg_select! {
                feature = "xml" => { Ok(Route::Stream(Box::<formats::xml::XmlParser>::default(), Window::new(number))) }
                _ => { Err(needs("xml")) }
            },
        }
    }
}
