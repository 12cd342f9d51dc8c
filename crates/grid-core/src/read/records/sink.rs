//! Where parsers leave what they find, and where rules are chosen.

use super::keeper::Keeper;
use super::options::ReadOptions;
use super::record::Record;
use super::rules::Rules;
use super::rules_lines::{RulesLines, Use};
use super::square::{Form, Square};
use super::statement::Statement;
use super::strays;
use crate::error::quoted;
use crate::read::cells::{Spelling, Symbols, samurai};
use crate::{Doubts, Error, ErrorKind, Grid, Setting, Shape, Span};

/// A caller that never takes the warnings must not run out of memory.
const MAX_PENDING_WARNINGS: usize = 100;

/// With no longer line before it, a short one may still be a 9×9 that is cut.
const CLASSIC_ORDER: usize = 9;

#[derive(Default)]
pub(crate) struct Sink {
    pub(crate) options: ReadOptions,
    pub(crate) records: Vec<Result<Record, Error>>,
    /// So many of `records` have been handed out, and can no longer be changed.
    pub(crate) released: usize,
    pub(crate) warnings: Vec<Error>,
    /// All records so far, readable or not.
    pub(crate) count: u64,
    /// The order of the last readable record.
    pub(crate) last_order: usize,
    /// See [`Reader::is_damaged`](crate::Reader::is_damaged).
    pub(crate) is_damaged: bool,
    /// The input has said that it holds no puzzle, so that is no error.
    pub(crate) may_be_empty: bool,
    /// Some `PUZZLE:number` line has had a count of solutions, so that others are counts too.
    pub(crate) has_counts: bool,
    /// The format shows where each record ends, so that a grid is no part of the one before.
    pub(crate) has_separate_records: bool,
    pub(crate) keeper: Keeper,
    pub(crate) rules_lines: RulesLines,
    keeps_origins: bool,
    /// Unread rules that came after the last record, and whether one has been refused for them.
    stray_rules: Option<(Error, bool)>,
    /// The last record is a map of regions, or is named as a solution, and the next may be its puzzle.
    awaits_puzzle: bool,
}

impl Sink {
    pub(crate) fn new(options: ReadOptions) -> Self {
        let keeps_origins = options.keeps_text || options.keeps_fields();
        Self { keeper: Keeper::new(options.keeps_text), keeps_origins, options, ..Self::default() }
    }

    pub(crate) fn symbols(&self) -> Option<&Symbols> {
        self.options.symbols.as_ref()
    }

    /// What the input states, or its failure to state anything known. The caller's options may make
    /// that harmless: its own rules stand in for unknown blocks, though not for constraints.
    pub(crate) fn stated(&self, statement: Result<Statement, Error>) -> Result<Statement, Error> {
        let is_waived = |error: &Error| {
            self.options.known_rules_only && error.setting() == Some(Setting::KnownRulesOnly)
        };
        match statement {
            Err(error) if is_waived(&error) => Ok(Statement::default()),
            Err(error) if error.kind() == ErrorKind::Unsupported => Err(error),
            Err(_) if !self.options.rules.are_open() => Ok(Statement::default()),
            statement => statement.map_err(|error| error.settled_by(Setting::Rules)),
        }
    }

    /// The shape for a grid of `order` that says nothing of its own, and whether it is a guess.
    pub(crate) fn bare_shape(&mut self, order: usize) -> Result<(Shape, bool), Error> {
        self.shape(order, &Statement::default(), Use::Bare)
    }

    /// The same for a grid with its `own` statement. The caller outranks a `# rules:` line, which
    /// outranks the grid's own blocks. Constraints from all three add up.
    #[inline]
    fn shape(&mut self, order: usize, own: &Statement, grid: Use) -> Result<(Shape, bool), Error> {
        let is_silent = self.rules_lines.is_silent() && matches!(self.options.rules, Rules::Auto);
        if is_silent && order == CLASSIC_ORDER && own.is_empty() {
            return Ok((Shape::CLASSIC, true));
        }
        self.stated_shape(order, own, grid)
    }

    fn stated_shape(
        &mut self,
        order: usize,
        own: &Statement,
        grid: Use,
    ) -> Result<(Shape, bool), Error> {
        let lines = self.rules_lines.statement(order, grid);
        let lines = self.stated(lines)?;
        let rules = self.options.rules.or(&lines.rules.or(&own.rules));
        let shape = rules.shape(order)?;
        if self.options.known_rules_only {
            return Ok((shape.with_doubts(Doubts::NONE), rules.are_open()));
        }
        let missing = (own.required | lines.required).not_met_by(shape.constraints());
        if !missing.is_empty() {
            let message =
                format!("this record lacks some of its rules ({missing}, but gives none)");
            return Err(Error::unsupported(message).settled_by(Setting::KnownRulesOnly));
        }
        let doubts = (own.doubts | lines.doubts | shape.doubts()).not_met_by(shape.constraints());
        Ok((shape.with_doubts(doubts), rules.are_open()))
    }

    /// Makes a record of `square`, which starts on `line`; `span` locates it for an error.
    pub(crate) fn record(
        &mut self,
        square: Square,
        line: u64,
        span: impl Fn() -> Span,
    ) -> Result<Record, Error> {
        let Square { grid, form, statement, is_complete, extras } = square;
        let order = grid.order();
        if strays::is_samurai(&grid) {
            return Err(samurai().at(span()));
        }
        let kind = if is_complete { Use::Complete } else { Use::Bare };
        let (shape, rules_guessed) =
            self.shape(order, &statement, kind).map_err(|it| it.at(span()))?;
        let grid = grid.with_shape(shape)?;
        if let Form::OneLine(spelling) = form
            && order < self.last_order.max(CLASSIC_ORDER)
            && !is_complete
        {
            self.check_if_cut_short(&grid, spelling, &span)?;
        }
        self.last_order = order;
        let mut record = Record { grid, line, one_line: form != Form::Rows, rules_guessed, extras };
        if let Some(description) = statement.description {
            record.extras_mut().description.get_or_insert(description);
        }
        if !self.options.known_rules_only {
            record.compare_with_stored_solution();
        }
        // Formats that have columns put the answer in place of this.
        if let Some(name) = &self.options.answer_column {
            let message =
                format!("this puzzle is in no table with a column named {}", quoted(name));
            record.set_answer(Err(Error::syntax(message).at(Span::line_start(line))));
        }
        Ok(record)
    }

    /// A line that is cut to a square length reads as a smaller grid, and mostly as a broken one.
    #[cold]
    fn check_if_cut_short(
        &mut self,
        grid: &Grid,
        spelling: Spelling,
        span: &dyn Fn() -> Span,
    ) -> Result<(), Error> {
        let order = grid.order();
        let follows_larger = order < self.last_order;
        // One illegal value may be a slip.
        let is_cut =
            || grid.values().filter(|&it| it > order as i64).count() > usize::from(!follows_larger);
        if spelling == Spelling::Compact && grid.has_illegal_values() && is_cut() {
            let expected = if follows_larger { self.last_order } else { CLASSIC_ORDER };
            let error = Error::miscount("this puzzle", order.pow(2), "cell", expected.pow(2));
            return Err(error.at(span()));
        }
        if follows_larger && !grid.is_consistent() {
            let doubt = "though the last was larger: is it cut short?";
            self.warn(format!("read this line as a {order}x{order} grid, {doubt}"), span());
        }
        Ok(())
    }

    /// Adds the record that `square` makes, or its error.
    pub(crate) fn add(
        &mut self,
        square: Result<Square, Error>,
        line: u64,
        span: impl Fn() -> Span,
    ) {
        let record = square.and_then(|square| self.record(square, line, span));
        self.push(record);
    }

    /// Whether a puzzle with more blanks than a row has cells can be added as it is, with
    /// [`push_unchecked`](Self::push_unchecked). It can then be no map, and nothing waits for it.
    #[inline]
    pub(crate) fn takes_unchecked(&self) -> bool {
        !self.keeps_origins && !self.awaits_puzzle && self.stray_rules.is_none()
    }

    /// The `record` is made once there is room for it, since moving it there would stall the CPU.
    #[inline(always)]
    pub(crate) fn push_unchecked(&mut self, record: impl FnOnce() -> Record) {
        self.count += 1;
        self.records.extend(std::iter::once_with(|| Ok(record())));
    }

    #[inline]
    pub(crate) fn push(&mut self, record: Result<Record, Error>) {
        self.count += 1;
        let is_companion = record.as_ref().is_ok_and(Record::may_belong_to_neighbour);
        self.records.push(record);
        if self.keeps_origins {
            self.add_origin();
        }
        if is_companion || self.awaits_puzzle || self.stray_rules.is_some() {
            self.join_with_previous(is_companion);
        }
    }

    /// Looks at the last record together with what came just before it.
    #[cold]
    fn join_with_previous(&mut self, is_companion: bool) {
        if let Some((error, is_reported)) = self.stray_rules.take() {
            // What could not be read may be more of those rules, whose puzzle is then still to come.
            let goes_on = !is_reported && self.records.last().is_some_and(Result::is_err);
            self.stray_rules = goes_on.then(|| (error.clone(), true));
            self.refuse_last(error);
        }
        let follows_companion = std::mem::replace(&mut self.awaits_puzzle, is_companion);
        let [.., Ok(previous), Ok(last)] = &self.records[self.released..] else { return };
        let (puzzle, companion) = if is_companion { (previous, last) } else { (last, previous) };
        let is_map = !companion.is_named_solution();
        if is_companion == follows_companion || !strays::could_own(puzzle, companion) {
            return;
        }
        // Only plain text puts a map below its puzzle. Above one, it could belong to the one before.
        let is_map_below = is_map && is_companion && !self.has_separate_records;
        let jigsaw = is_map_below.then(|| strays::jigsaw(&puzzle.grid, &companion.grid)).flatten();
        if is_map && jigsaw.is_none() && self.options.known_rules_only {
            return;
        }
        let error = strays::unread_map(companion.line);
        let companion = self.records.remove(self.records.len() - if is_companion { 1 } else { 2 });
        (self.count, self.awaits_puzzle) = (self.count - 1, false);
        match (jigsaw, companion, self.records.last_mut()) {
            (Some(shape), Ok(map), Some(Ok(puzzle))) => puzzle.join_map(shape, &map),
            _ if is_map => drop(self.refuse_last(error)),
            _ => {}
        }
    }

    /// Whether the last record can still be changed, and is a puzzle of `order` that a map could belong to.
    pub(crate) fn awaits_map(&self, order: usize) -> bool {
        let is_open = |grid: &Grid| grid.order() == order && grid.blanks() > order;
        matches!(&self.records[self.released..], [.., Ok(last)] if is_open(&last.grid))
    }

    /// Notes rules that cannot be read, between two records. Nothing says which of the two they
    /// belong to, so both are refused, unless [`end_stray_rules`](Self::end_stray_rules) spares the second.
    pub(crate) fn add_stray_rules(&mut self, error: Error) {
        if !self.options.known_rules_only && self.stray_rules.is_none() {
            self.stray_rules = Some((error.clone(), self.refuse_last(error)));
        }
    }

    /// Notes that any stray rules are not those of the next record, if one before has been refused for them.
    pub(crate) fn end_stray_rules(&mut self) {
        self.stray_rules.take_if(|(_, is_reported)| *is_reported);
    }

    /// Puts `error` in place of the last record, if that has not been handed out. Returns whether it did.
    fn refuse_last(&mut self, mut error: Error) -> bool {
        let Some(last) = self.records[self.released..].last_mut() else { return false };
        if !last.as_ref().is_err_and(|it| it.setting() == Some(Setting::KnownRulesOnly)) {
            error.set_origin(last.as_ref().map_or_else(Error::origin, Record::origin).clone());
            *last = Err(error);
        }
        true
    }

    /// Adds `doubts` to the last record, if that has not been handed out.
    pub(crate) fn doubt_last(&mut self, doubts: Doubts) {
        if let Some(Ok(last)) = self.records[self.released..].last_mut()
            && !self.options.known_rules_only
        {
            last.add_doubts(doubts);
        }
    }

    /// Reports rules that no record has followed.
    pub(crate) fn finish(&mut self) {
        if let Some(Ok(last)) = self.records[self.released..].last_mut()
            && self.rules_lines.is_title_unused
            && !self.options.known_rules_only
        {
            last.add_doubts(self.rules_lines.title.not_met_by(last.grid.shape().constraints()));
        }
        if let Some(span) = self.rules_lines.unused(self.count).filter(|_| self.count > 0) {
            let message =
                "these rules come after the last puzzle: put them above the one that they are for";
            let error = Error::syntax(message).settled_by(Setting::KnownRulesOnly);
            self.add_stray_rules(error.at(span));
        }
        if let Some((error, false)) = self.stray_rules.take() {
            self.push(Err(error));
        }
    }

    #[inline(never)]
    fn add_origin(&mut self) {
        let Some(last) = self.records.last_mut() else { return };
        let line = last.as_ref().map_or_else(|it| it.span().map_or(0, Span::line), Record::line);
        let mut origin = self.keeper.take(line);
        if let Some(error) = origin.drop_undecodable_field().filter(|_| last.is_ok()) {
            *last = Err(error.at(Span::line_start(line)));
        }
        match last {
            Ok(record) => record.extras_mut().origin = origin,
            Err(error) => error.set_origin(origin),
        }
    }

    /// Adds `error` in the place of a record.
    pub(crate) fn fail(&mut self, error: Error, span: Span) {
        self.push(Err(error.at(span)));
    }

    pub(crate) fn warn(&mut self, message: impl Into<String>, span: Span) {
        if self.warnings.len() < MAX_PENDING_WARNINGS {
            self.warnings.push(Error::syntax(message).at(span));
        }
    }
}
