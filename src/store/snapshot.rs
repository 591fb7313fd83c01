//! The registry at one moment, for recall: an entry is read only when it is asked for.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::{Arc, OnceLock};

use super::{Body, Entries, Entry, LineHash, Member, Project, State};

/// What all snapshots of one moment share.
#[derive(Debug, Default)]
pub(super) struct Lines {
    projects: Vec<Project>,
    pub member: Option<Member>,
    marks: Arc<[LineHash]>,
    /// Where the source has each line. There are none if every entry is in memory.
    places: Vec<u64>,
    entries: Vec<OnceLock<Arc<Entry>>>,
}

impl Lines {
    pub(super) fn of_state(state: &State) -> Self {
        // A line that repeats an id is damaged by its place, and here each entry depends on its line alone.
        let by_itself = |entry: &Arc<Entry>| match entry.body() {
            Body::Damaged(_) => Arc::new(Entry::parse(entry.line())),
            _ => Arc::clone(entry),
        };
        Self {
            projects: state.projects.clone(),
            marks: state.entries().iter().map(|entry| entry.mark()).collect(),
            member: state.member.clone(),
            places: Vec::new(),
            entries: state.entries().iter().map(|entry| by_itself(entry).into()).collect(),
        }
    }

    /// Takes over the entries that `previous` has read, and so their verified signatures.
    pub(super) fn unread(projects: Vec<Project>, marks: Arc<[LineHash]>, places: Vec<u64>, previous: &Self) -> Self {
        let known = |(position, mark)| {
            let is_unchanged = previous.marks.get(position) == Some(mark);
            previous.entries.get(position).filter(|_| is_unchanged).cloned().unwrap_or_default()
        };
        Self { entries: marks.iter().enumerate().map(known).collect(), projects, member: None, marks, places }
    }

    /// Takes the entries that have been read elsewhere.
    #[cfg(feature = "postgres")]
    pub(super) fn fill<'a>(&mut self, entries: impl Iterator<Item = Option<&'a Arc<Entry>>>) {
        for (kept, entry) in self.entries.iter().zip(entries) {
            if let Some(entry) = entry {
                kept.get_or_init(|| Arc::clone(entry));
            }
        }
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

    /// Returns each line's mark. It is the same `Arc` for as long as nothing changes.
    pub(crate) fn marks(&self) -> &Arc<[LineHash]> {
        &self.lines.marks
    }

    /// Whether a line was not as marked, as after an edit in place. Whatever was decided on it must be dropped.
    pub(crate) fn is_torn(&self) -> bool {
        self.unread.get().is_some()
    }

    /// Returns an entry without keeping it, for a pass over them all.
    pub(crate) fn glance_at(&self, position: usize) -> Arc<Entry> {
        let entry = self.lines.entries[position].get().cloned().or_else(|| self.read(position));
        entry.unwrap_or_else(|| Arc::clone(self.stand_in()))
    }

    /// Reads ahead the lines that will be asked for, where each read would be a round trip.
    #[cfg_attr(not(feature = "postgres"), expect(clippy::unused_self, reason = "a file's lines are cheap one by one"))]
    pub(crate) fn read_ahead(&self, positions: impl Iterator<Item = usize>) {
        #[cfg(not(feature = "postgres"))]
        drop(positions);
        #[cfg(feature = "postgres")]
        if let Some(Source::Rows(fetch)) = &self.source {
            let Lines { entries, places, marks, .. } = &*self.lines;
            let unread: Vec<usize> = positions.filter(|position| entries[*position].get().is_none()).collect();
            let wanted: Vec<i64> = unread.iter().map(|position| places[*position].cast_signed()).collect();
            let mut fetched = if wanted.is_empty() { return } else { fetch(&wanted) };
            for (position, place) in unread.into_iter().zip(wanted) {
                if let Some(entry) = fetched.remove(&place).filter(|entry| entry.mark() == marks[position]) {
                    entries[position].get_or_init(|| entry);
                }
            }
        }
    }

    fn read(&self, position: usize) -> Option<Arc<Entry>> {
        // Once it is torn nothing more is read, since each read of a database that is down would wait.
        let (place, mark) = (*self.lines.places.get(position).filter(|_| !self.is_torn())?, self.lines.marks[position]);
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
        let kept = &self.lines.entries[position];
        let entry = kept.get().or_else(|| self.read(position).map(|entry| kept.get_or_init(|| entry)));
        entry.unwrap_or_else(|| self.stand_in())
    }
}

fn read_line(mut file: &File, offset: u64, mark: LineHash) -> Option<Arc<Entry>> {
    let mut bytes = vec![0; mark.length()];
    file.seek(SeekFrom::Start(offset)).ok()?;
    file.read_exact(&mut bytes).ok()?;
    let line = str::from_utf8(&bytes).ok().filter(|_| LineHash::of(&bytes) == mark)?;
    Some(Arc::new(Entry::parse(line)))
}
