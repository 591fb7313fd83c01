//! The registry at one moment, for recall: an entry is read only when it is asked for.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Arc, OnceLock};

use super::{Edition, Entries, Entry, LineHash, Member, Project, State};
use crate::disk::Column;
use crate::record::Status;

const ENTRIES_A_GROUP: usize = 64;
const USUAL_LINE_BYTES: usize = 64 * 1024;

/// By position, each line's mark and where the source has it.
#[derive(Debug, Default)]
pub(super) struct Places {
    pub edition: Edition,
    pub marks: Column<LineHash>,
    /// There are none if every entry is in memory.
    pub addresses: Column<u64>,
}

impl Places {
    pub(super) fn new(marks: Vec<LineHash>, places: Vec<u64>) -> Self {
        Self { edition: Edition::of(&marks), marks: marks.into(), addresses: places.into() }
    }
}

type Slot = OnceLock<Arc<Entry>>;

/// What all snapshots of one moment share.
#[derive(Debug, Default)]
pub(super) struct Lines {
    projects: Vec<Project>,
    pub member: Option<Member>,
    records: Arc<Places>,
    /// In groups, so that a hook makes room only for the few that it reads, and a write leaves most of them as they are.
    entries: Vec<OnceLock<Arc<[Slot]>>>,
}

impl Lines {
    pub(super) fn of_state(state: &State) -> Self {
        // A line that repeats an id is damaged by its place, and here each entry depends on its line alone.
        let by_itself = |entry: &Arc<Entry>| match entry.traits().is_record() || entry.status() == Status::Erased {
            true => Slot::from(Arc::clone(entry)),
            false => Slot::from(Arc::new(Entry::parse(entry.line()))),
        };
        let groups = state.entries().chunks(ENTRIES_A_GROUP);
        Self {
            projects: state.projects.clone(),
            member: state.member.clone(),
            records: Arc::new(Places::new(state.entries().iter().map(|entry| entry.mark()).collect(), Vec::new())),
            entries: groups.map(|group| group.iter().map(by_itself).collect::<Arc<_>>().into()).collect(),
        }
    }

    /// Takes over the entries that `previous` has read, and so their verified signatures.
    pub(super) fn unread(projects: Vec<Project>, records: Arc<Places>, previous: &Self) -> Self {
        let entries = vec![OnceLock::new(); records.marks.len().div_ceil(ENTRIES_A_GROUP)];
        let lines = Self { projects, member: None, records, entries };
        if !previous.entries.is_empty() {
            lines.take_over(previous);
        }
        lines
    }

    fn take_over(&self, previous: &Self) {
        let [groups, old_groups] = [self, previous].map(|lines| lines.records.marks.whole().chunks(ENTRIES_A_GROUP));
        for (number, (marks, old_marks)) in groups.zip(old_groups).enumerate() {
            let Some(old) = previous.entries.get(number).and_then(OnceLock::get) else { continue };
            let if_unchanged = |place: usize| {
                let entry = old.get(place)?.get().filter(|entry| Some(&entry.mark()) == marks.get(place));
                entry.cloned().map(Slot::from)
            };
            self.entries[number].get_or_init(|| match marks == old_marks {
                true => Arc::clone(old),
                false => (0..ENTRIES_A_GROUP).map(|place| if_unchanged(place).unwrap_or_default()).collect(),
            });
        }
    }

    /// Takes the entries that have been read elsewhere.
    #[cfg(feature = "postgres")]
    pub(super) fn fill<'a>(&self, entries: impl Iterator<Item = Option<&'a Arc<Entry>>>) {
        for (position, entry) in entries.enumerate() {
            entry.and_then(|entry| self.keep(position, Arc::clone(entry)));
        }
    }

    fn known(&self, position: usize) -> Option<&Arc<Entry>> {
        self.entries.get(position / ENTRIES_A_GROUP)?.get()?.get(position % ENTRIES_A_GROUP)?.get()
    }

    fn keep(&self, position: usize, entry: Arc<Entry>) -> Option<&Arc<Entry>> {
        let group = self.entries.get(position / ENTRIES_A_GROUP)?;
        let group = group.get_or_init(|| vec![Slot::new(); ENTRIES_A_GROUP].into());
        Some(group.get(position % ENTRIES_A_GROUP)?.get_or_init(|| entry))
    }
}

/// Where the lines that are not in memory are read.
pub(super) enum Source {
    /// A place is an offset.
    File(File),
    /// A place is a row's position.
    #[cfg(feature = "postgres")]
    Rows(Box<FetchRows>),
}

/// Returns the entries at these places, without those that cannot be had.
#[cfg(feature = "postgres")]
type FetchRows = dyn Fn(&[i64]) -> std::collections::HashMap<i64, Arc<Entry>>;

/// It lasts for one operation, since it holds the file open.
pub(crate) struct Snapshot {
    lines: Arc<Lines>,
    source: Option<Source>,
    /// Stands in for each line that could not be read.
    unread: OnceCell<Arc<Entry>>,
}

impl Snapshot {
    pub(super) fn new(lines: Arc<Lines>, source: Option<Source>) -> Self {
        Self { lines, source, unread: OnceCell::new() }
    }

    pub(crate) fn of(state: &State) -> Self {
        Self::new(Arc::new(Lines::of_state(state)), None)
    }

    pub(crate) fn edition(&self) -> Edition {
        self.lines.records.edition
    }

    pub(crate) fn marks(&self) -> &[LineHash] {
        self.lines.records.marks.whole()
    }

    /// Whether a line was not as marked, as after an edit in place. Whatever was decided on it must be dropped.
    pub(crate) fn is_torn(&self) -> bool {
        self.unread.get().is_some() || self.lines.records.marks.is_damaged()
    }

    /// Reads all that it has in a cache, and says whether that is sound.
    pub(crate) fn is_whole(&self) -> bool {
        let _ = (self.marks(), self.lines.records.addresses.whole());
        !self.is_torn()
    }

    /// Returns an entry without keeping it, for a pass over them all.
    pub(crate) fn glance_at(&self, position: usize) -> Arc<Entry> {
        let entry = self.lines.known(position).cloned().or_else(|| self.read(position));
        entry.unwrap_or_else(|| Arc::clone(self.stand_in()))
    }

    /// Returns a state that has only these entries, and no history.
    pub(crate) fn excerpt(&self, positions: impl IntoIterator<Item = usize>) -> State {
        let mut state = State::with_room(self.lines.projects.clone(), 0);
        state.member.clone_from(&self.lines.member);
        positions.into_iter().for_each(|position| state.push(self.glance_at(position)));
        state
    }

    /// Reads ahead the lines that will be asked for, where each read would be a round trip.
    #[cfg_attr(not(feature = "postgres"), expect(clippy::unused_self, reason = "a file's lines are cheap one by one"))]
    pub(crate) fn read_ahead(&self, positions: impl Iterator<Item = usize>) {
        #[cfg(not(feature = "postgres"))]
        drop(positions);
        #[cfg(feature = "postgres")]
        if let Some(Source::Rows(fetch)) = &self.source {
            let Places { marks, addresses: places, .. } = &*self.lines.records;
            let unread = positions.filter(|position| self.lines.known(*position).is_none());
            let (unread, wanted): (Vec<usize>, Vec<i64>) =
                unread.filter_map(|position| Some((position, places.get(position)?.cast_signed()))).unzip();
            let mut fetched = if wanted.is_empty() { return } else { fetch(&wanted) };
            for (position, place) in unread.into_iter().zip(wanted) {
                let entry = fetched.remove(&place).filter(|entry| Some(entry.mark()) == marks.get(position));
                entry.and_then(|entry| self.lines.keep(position, entry));
            }
        }
    }

    fn read(&self, position: usize) -> Option<Arc<Entry>> {
        // Once it is torn nothing more is read, since each read of a database that is down would wait.
        let Places { marks, addresses: places, .. } = Some(&*self.lines.records).filter(|_| !self.is_torn())?;
        let (place, mark) = (places.get(position)?, marks.get(position)?);
        match self.source.as_ref()? {
            Source::File(file) => read_line(file, place, mark),
            #[cfg(feature = "postgres")]
            Source::Rows(fetch) => fetch(&[place.cast_signed()]).into_values().find(|entry| entry.mark() == mark),
        }
    }

    fn stand_in(&self) -> &Arc<Entry> {
        self.unread.get_or_init(|| Arc::new(Entry::damaged("null", "it changed while it was read")))
    }
}

impl Entries for Snapshot {
    fn projects(&self) -> &[Project] {
        &self.lines.projects
    }

    fn member(&self) -> Option<&Member> {
        self.lines.member.as_ref()
    }

    fn at(&self, position: usize) -> &Entry {
        let entry = self.lines.known(position).or_else(|| self.lines.keep(position, self.read(position)?));
        entry.unwrap_or_else(|| self.stand_in())
    }
}

fn read_line(mut file: &File, offset: u64, mark: LineHash) -> Option<Arc<Entry>> {
    // A cache may claim any length.
    let mut bytes = Vec::with_capacity(mark.length().min(USUAL_LINE_BYTES));
    file.seek(SeekFrom::Start(offset)).ok()?;
    file.take(mark.length() as u64).read_to_end(&mut bytes).ok()?;
    let line = str::from_utf8(&bytes).ok().filter(|_| LineHash::of(&bytes) == mark)?;
    Some(Arc::new(Entry::parse(line)))
}
