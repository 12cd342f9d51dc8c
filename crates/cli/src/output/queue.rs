//! Putting pages back in input order, in bounded memory.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};

use super::page::{Page, Sheet};
use super::writer::Writer;
use crate::abort::abort;

/// Bytes that may wait for an earlier job, for each thread.
const ROOM_PER_THREAD: usize = 4 << 20;

pub(crate) struct Queue<'a> {
    state: Mutex<State<'a>>,
    moved_on: Condvar,
}

struct State<'a> {
    writer: Writer<'a>,
    /// The job whose pages are written as they come.
    head: u64,
    /// The jobs from `head` on.
    jobs: VecDeque<Waiting>,
    held: usize,
    /// Written sheets, whose memory is ready for use again.
    spare: Vec<Sheet>,
}

#[derive(Default)]
struct Waiting {
    sheets: Vec<Sheet>,
    is_complete: bool,
}

impl<'a> Queue<'a> {
    pub(crate) fn new(writer: Writer<'a>) -> Self {
        let state = State { writer, head: 0, jobs: VecDeque::new(), held: 0, spare: Vec::new() };
        Self { state: Mutex::new(state), moved_on: Condvar::new() }
    }

    /// Takes what is on `page`, as the next part of job number `ticket`. Waits
    /// while the queue is full, and so while the reader of the output is slow.
    pub(crate) fn submit(&self, ticket: u64, page: &mut Page<'_>, is_last: bool) {
        let room = ROOM_PER_THREAD * rayon::current_num_threads();
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let state =
            self.moved_on.wait_while(state, |state| ticket != state.head && state.held > room);
        let state = &mut *state.unwrap_or_else(PoisonError::into_inner);

        let sheet = page.turn(state.spare.pop().unwrap_or_default());
        let place = (ticket - state.head) as usize;
        state.jobs.resize_with(state.jobs.len().max(place + 1), Waiting::default);
        state.held += sheet.size();
        state.jobs[place].sheets.push(sheet);
        state.jobs[place].is_complete = is_last;

        while let Some(job) = state.jobs.front_mut() {
            for mut sheet in job.sheets.drain(..) {
                state.held -= sheet.size();
                state.writer.write(&mut sheet).unwrap_or_else(|error| abort(&error));
                if state.spare.len() < rayon::current_num_threads() {
                    state.spare.push(sheet);
                }
            }
            if !job.is_complete {
                break;
            }
            state.jobs.pop_front();
            state.head += 1;
        }
        self.moved_on.notify_all();
    }

    pub(crate) fn into_writer(self) -> Writer<'a> {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).writer
    }
}

impl Sheet {
    fn size(&self) -> usize {
        size_of::<Self>()
            + self.text.capacity()
            + size_of_val(&self.marks[..])
            + self.messages.size()
    }
}
